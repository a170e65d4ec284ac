// The keys and the read-out of training mode.
#pragma once

#include "support/window.hpp"
#include "training/training.hpp"
#include "view/screen.hpp"

namespace duel {

class TrainingPanel {
public:
    explicit TrainingPanel(Training& training) : training_(&training) {}

    /// Call it before each step.
    void read_keys(const support::Window& window);
    void draw(Canvas& canvas, const World& world) const;

private:
    void tell(const Result<>& outcome, const std::string& success);

    Training* training_;
    bool shows_boxes_ = true;
    std::string notice_;
    int notice_ticks_ = 0;
};

} // namespace duel
