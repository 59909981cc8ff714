#pragma once
#include <deque>

#include "balance/team.hpp"
#include "runner/viewer.hpp"
#include "scene/draft.hpp"

namespace flumen {

/// The changes that the user has made to a scene since it was opened.
struct Edits {
    std::shared_ptr<const Scene> scene;
    Draft draft;
    View view;
};

/// One move of the pointer through the fluid.
struct Touch {
    enum class Kind { firstDye, secondDye, stir };

    Kind kind = Kind::stir;
    Point from;
    Point to;
    Metres radius;
    std::int64_t number = 0;  ///< counted from 1
};

/// Something to save of the running flow.
struct Errand {
    enum class Kind { checkpoint, results };
    Kind kind = Kind::checkpoint;
    std::string path;
    std::shared_ptr<const Scene> shown;  ///< the scene as the user has it
    std::int64_t number = 0;             ///< counted from 1
};

/// All that the user wants of the runner. Only the newest counts, so a slow device never has a backlog to work off.
struct Controls {
    std::shared_ptr<const Scene> scene;  ///< a new one takes over once it runs, and not at all if it cannot
    bool carriesOver = false;            ///< it is the running scene treated otherwise, and takes on its draft and flow
    Edits edits;                         ///< ignored unless they are of the scene that is running
    Team team;
    bool paused = false;
    bool fullSpeed = false;       ///< otherwise fast devices are held to a pace that the eye can follow
    double pace = 1;              ///< as a multiple of the scene's
    std::deque<Touch> touches;    ///< the last few
    std::int64_t rewindStep = 0;  ///< one of the snapshot's moments
    std::deque<Errand> errands;   ///< the last few
    std::string recordsTo;        ///< a folder for results as the flow runs, if any

    /// How often each has been asked for so far.
    int restarts = 0;
    int singleSteps = 0;
    int rewinds = 0;
    int skips = 0;  ///< of a lesson's development
};

}  // namespace flumen
