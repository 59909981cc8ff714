#pragma once
#include <QObject>

#include "runner/report.hpp"

namespace flumen {

/// Every slab that the user could tick, and what they have set for each.
class Roster : public QObject {
    Q_OBJECT

public:
    struct Row {
        Member member;
        bool ticked = false;
        std::string failure;  ///< why it was unticked for them
    };

    explicit Roster(const Team& team);

    /// Adds an unticked row for each device that has none.
    void setDevices(const std::vector<Device>& devices);
    [[nodiscard]] const std::vector<Device>& devices() const { return m_devices; }
    [[nodiscard]] const std::vector<Row>& rows() const { return m_state.rows; }
    [[nodiscard]] Team team() const;
    [[nodiscard]] std::optional<std::string> whyNoSubBuffers() const;
    /// Unticks the devices that cannot run a scene of this precision, and ticks one that can if none is left.
    void require(Precision precision);
    /// Why a member cannot be ticked for the open scene, if it cannot.
    [[nodiscard]] std::optional<std::string> whyUnable(const Member& member) const;
    /// Whether an earlier row has the same device.
    [[nodiscard]] bool isExtra(int id) const;

    /// The last ticked row stays ticked.
    void setTicked(int id, bool ticked);
    /// Other shares that were set by hand stay put, unless the sum could not be 1 otherwise.
    void setShare(int id, std::optional<double> share);
    /// Moves the cut between two neighbouring slabs, and no other.
    void moveCut(const MemberReport& left, const MemberReport& right, double leftShare);
    void balanceAutomatically();
    void setThrottle(int id, double throttle);
    void addSlab();
    void removeSlab(int id);
    /// Leaves two slabs on one device, throttled to pass for a fast device and a slow one, with equal shares.
    void simulateUnlikeDevices();
    /// Ticks this team and nobody else.
    void adopt(const Team& team);
    void setStepsPerPass(std::optional<int> steps);
    void setLayout(BufferLayout layout);
    void setHaloDepth(std::optional<int> depth);

    /// Unticks a device that was dropped, or takes back a change that was refused.
    void follow(const Notice& notice);

signals:
    void changed();

private:
    struct State {
        std::vector<Row> rows;
        Team options;  ///< its members are not used
    };

    Row& row(int id);
    Row& addRow(int device, bool ticked);
    [[nodiscard]] bool hasAutomaticBesides(std::initializer_list<int> ids) const;
    void edit(const std::function<void()>& change);

    std::vector<Device> m_devices;
    State m_state;
    State m_before;
    int m_nextId = 0;
    Precision m_precision = Precision::fp32;
};

}  // namespace flumen
