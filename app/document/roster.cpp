#include "document/roster.hpp"

namespace flumen {

Roster::Roster(const Team& team) : m_state{{}, team} {
    for (const Member& member : team.members) {
        m_state.rows.push_back({member, true, {}});
        m_nextId = std::max(m_nextId, member.id + 1);
    }
}

void Roster::setDevices(const std::vector<Device>& devices) {
    m_devices = devices;
    for (const Device& device : devices) {
        if (std::ranges::none_of(rows(), [&](const Row& other) { return other.member.device == device.index; }))
            addRow(device.index, false);
    }
    m_before = m_state;
    emit changed();
}

Team Roster::team() const {
    Team team = m_state.options;
    team.members.clear();
    for (const Row& each : rows()) {
        if (each.ticked) team.members.push_back(each.member);
    }
    return team;
}

std::optional<std::string> Roster::whyNoSubBuffers() const {
    return m_devices.empty() ? std::nullopt : obstacleToSubBuffers(team().members, m_devices);
}

std::optional<std::string> Roster::whyUnable(const Member& member) const {
    if (member.device >= std::ssize(m_devices)) return std::nullopt;
    return obstacleToPrecision(m_devices[member.device], m_precision);
}

void Roster::require(Precision precision) {
    m_precision = precision;
    const auto isAble = [&](const Row& each) { return !whyUnable(each.member); };
    const auto able = std::ranges::find_if(m_state.rows, isAble);
    // With no able device the scene will be refused, and the one before it carries on.
    if (able == m_state.rows.end()) {
        m_precision = Precision::fp32;
        return;
    }
    edit([&] {
        for (Row& each : m_state.rows) each.ticked = each.ticked && isAble(each);
        if (team().members.empty()) able->ticked = true;
    });
}

bool Roster::isExtra(int id) const {
    const auto self = std::ranges::find(rows(), id, [](const Row& each) { return each.member.id; });
    return std::any_of(rows().begin(), self,
                       [&](const Row& each) { return each.member.device == self->member.device; });
}

Roster::Row& Roster::row(int id) {
    return *std::ranges::find(m_state.rows, id, [](const Row& each) { return each.member.id; });
}

Roster::Row& Roster::addRow(int device, bool ticked) {
    return m_state.rows.emplace_back(Row{{.id = m_nextId++, .device = device}, ticked, {}});
}

bool Roster::hasAutomaticBesides(std::initializer_list<int> ids) const {
    return std::ranges::any_of(
        team().members, [&](const Member& member) { return !member.share && std::ranges::count(ids, member.id) == 0; });
}

void Roster::edit(const std::function<void()>& change) {
    State before = m_state;
    change();
    const std::vector<Member> members = team().members;
    if (members.empty() || std::ssize(members) > mostMembers) {
        m_state = std::move(before);
    } else {
        m_before = std::move(before);
        const bool nobodyWorks = std::ranges::all_of(members, [](const Member& member) { return member.share == 0.0; });
        if (members.size() == 1 || nobodyWorks) row(members.front().id).member.share.reset();
        if (whyNoSubBuffers()) m_state.options.layout = BufferLayout::perDevice;
    }
    emit changed();
}

void Roster::setTicked(int id, bool ticked) {
    edit([&] {
        row(id).ticked = ticked && !whyUnable(row(id).member);
        row(id).failure.clear();
    });
}

void Roster::setShare(int id, std::optional<double> share) {
    edit([&] {
        row(id).member.share = share;
        if (!share) return;
        std::vector<double*> others;
        double sum = 0;
        for (Row& each : m_state.rows) {
            if (!each.ticked || each.member.id == id || !each.member.share) continue;
            others.push_back(&*each.member.share);
            sum += *each.member.share;
        }
        if (*share + sum <= 1 && hasAutomaticBesides({})) return;
        for (double* other : others)
            *other = (1 - *share) * (sum > 0 ? *other / sum : 1.0 / static_cast<double>(others.size()));
    });
}

void Roster::moveCut(const MemberReport& left, const MemberReport& right, double leftShare) {
    const auto isTicked = [&](int id) { return std::ranges::count(team().members, id, &Member::id) > 0; };
    if (!isTicked(left.member.id) || !isTicked(right.member.id)) return;
    edit([&] {
        const double both = left.share + right.share;
        const double share = std::clamp(leftShare, 0.0, both);
        row(left.member.id).member.share = share;
        // The only automatic share is the rest anyway.
        std::optional<double>& rest = row(right.member.id).member.share;
        if (rest || hasAutomaticBesides({right.member.id})) rest = both - share;
    });
}

void Roster::balanceAutomatically() {
    edit([&] {
        for (Row& each : m_state.rows) each.member.share.reset();
    });
}

void Roster::setThrottle(int id, double throttle) {
    edit([&] { row(id).member.throttle = std::clamp(throttle, lowestThrottle, 1.0); });
}

void Roster::addSlab() {
    edit([&] { addRow(team().members.front().device, true); });
}

void Roster::removeSlab(int id) {
    edit([&] { std::erase_if(m_state.rows, [&](const Row& each) { return each.member.id == id; }); });
}

void Roster::simulateUnlikeDevices() {
    edit([&] {
        const Member fast = team().members.front();
        std::erase_if(m_state.rows,
                      [&](const Row& each) { return each.member.device == fast.device && each.member.id != fast.id; });
        for (Row& each : m_state.rows) each.ticked = each.member.id == fast.id;
        row(fast.id).member = {fast.id, fast.device, 0.5, 0.6};
        addRow(fast.device, true).member.throttle = 0.2;
    });
}

void Roster::adopt(const Team& team) {
    edit([&] {
        m_state.options = team;
        for (Row& each : m_state.rows) each = {{each.member.id, each.member.device}, false, each.failure};
        for (const Member& member : team.members) {
            const auto free = std::ranges::find_if(
                m_state.rows, [&](const Row& each) { return !each.ticked && each.member.device == member.device; });
            Row& taken = free != m_state.rows.end() ? *free : addRow(member.device, false);
            taken = {{taken.member.id, member.device, member.share, member.throttle}, true, {}};
        }
        const std::vector<Row> all = rows();
        for (const Row& each : all) {
            if (!each.ticked && isExtra(each.member.id))
                std::erase_if(m_state.rows, [&](const Row& other) { return other.member.id == each.member.id; });
        }
    });
}

void Roster::setStepsPerPass(std::optional<int> steps) {
    edit([&] {
        m_state.options.stepsPerPass = steps;
        // A pass can take no more steps than there are between two exchanges.
        if (std::optional<int>& depth = m_state.options.haloDepth; depth && steps) depth = std::max(*depth, *steps);
    });
}

void Roster::setLayout(BufferLayout layout) {
    edit([&] { m_state.options.layout = layout; });
}

void Roster::setHaloDepth(std::optional<int> depth) {
    edit([&] { m_state.options.haloDepth = depth; });
}

void Roster::follow(const Notice& notice) {
    if (notice.refusesTeam) edit([&] { m_state = m_before; });
    if (!notice.droppedDevice) return;
    edit([&] {
        for (Row& each : m_state.rows) {
            if (each.member.device != notice.droppedDevice) continue;
            each.ticked = false;
            each.failure = notice.text;
        }
        // The runner goes back to the team before when the new one has nobody left.
        if (!team().members.empty()) return;
        for (Row& each : m_state.rows) {
            each.ticked = each.failure.empty() && std::ranges::any_of(m_before.rows, [&](const Row& old) {
                              return old.ticked && old.member.id == each.member.id;
                          });
        }
    });
}

}  // namespace flumen
