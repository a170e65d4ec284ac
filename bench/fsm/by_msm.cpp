#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/state_machine_def.hpp>

#include "guards.hpp"

namespace reprise::bench {
namespace {

struct MsmAct {};
struct MsmTimeout {
    int now;
};

/// In MSM's fastest form: without its queue and its exception handling.
struct MsmGuard : boost::msm::front::state_machine_def<MsmGuard> {
    struct Idle : boost::msm::front::state<> {};
    struct Patrol : boost::msm::front::state<> {};
    struct Chase : boost::msm::front::state<> {};

    void doze(const MsmAct&) { guard.doze(); }
    void walk(const MsmAct&) { guard.walk(); }
    void run(const MsmAct&) { guard.run(); }
    void rearm(const MsmTimeout& timeout) { deadline = timeout.now + guard.next_timeout(); }

    using no_exception_thrown = int;
    using no_message_queue = int;
    using initial_state = Idle;
    using transition_table =
        boost::mpl::vector<a_irow<Idle, MsmAct, &MsmGuard::doze>, a_irow<Patrol, MsmAct, &MsmGuard::walk>,
                           a_irow<Chase, MsmAct, &MsmGuard::run>, a_row<Idle, MsmTimeout, Patrol, &MsmGuard::rearm>,
                           a_row<Patrol, MsmTimeout, Chase, &MsmGuard::rearm>,
                           a_row<Chase, MsmTimeout, Idle, &MsmGuard::rearm>>;

    Guard guard;
    int deadline = 0;
};

class ByMsm final : public Contestant {
public:
    explicit ByMsm(const std::vector<Recruit>& recruits) : machines_(recruits.size()) {
        for (std::size_t index = 0; index < recruits.size(); ++index) {
            Machine& machine = machines_[index];
            machine.start();
            for (int step = 0; step < static_cast<int>(recruits[index].duty); ++step)
                machine.process_event(MsmTimeout{0});
            machine.guard = recruits[index].guard;
            machine.deadline = machine.guard.next_timeout();
        }
    }

    void tick() override {
        const int now = now_++;
        for (Machine& machine : machines_) {
            if (now >= machine.deadline)
                machine.process_event(MsmTimeout{now});
            machine.process_event(MsmAct{});
        }
    }

    [[nodiscard]] std::vector<Guard> guards() const override {
        std::vector<Guard> all;
        all.reserve(machines_.size());
        for (const Machine& machine : machines_)
            all.push_back(machine.guard);
        return all;
    }

private:
    using Machine = boost::msm::back::state_machine<MsmGuard>;

    std::vector<Machine> machines_;
    int now_ = 0;
};

} // namespace

std::unique_ptr<Contestant> by_msm(const std::vector<Recruit>& recruits) {
    return std::make_unique<ByMsm>(recruits);
}

} // namespace reprise::bench
