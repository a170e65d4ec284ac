#include "guards.hpp"

namespace reprise::bench {
namespace {

class BySwitch final : public Contestant {
public:
    explicit BySwitch(const std::vector<Recruit>& recruits) {
        for (Recruit recruit : recruits) {
            const int deadline = recruit.guard.next_timeout();
            rows_.push_back({recruit.guard, deadline, recruit.duty});
        }
    }

    void tick() override {
        const int now = now_++;
        for (Row& row : rows_) {
            if (now >= row.deadline) {
                row.duty = row.duty == Duty::idle ? Duty::patrol : row.duty == Duty::patrol ? Duty::chase : Duty::idle;
                row.deadline = now + row.guard.next_timeout();
            }
            switch (row.duty) {
            case Duty::idle: row.guard.doze(); break;
            case Duty::patrol: row.guard.walk(); break;
            case Duty::chase: row.guard.run(); break;
            }
        }
    }

    [[nodiscard]] std::vector<Guard> guards() const override {
        std::vector<Guard> all;
        all.reserve(rows_.size());
        for (const Row& row : rows_)
            all.push_back(row.guard);
        return all;
    }

private:
    struct Row {
        Guard guard;
        int deadline;
        Duty duty;
    };

    std::vector<Row> rows_;
    int now_ = 0;
};

} // namespace

std::unique_ptr<Contestant> by_switch(const std::vector<Recruit>& recruits) {
    return std::make_unique<BySwitch>(recruits);
}

} // namespace reprise::bench
