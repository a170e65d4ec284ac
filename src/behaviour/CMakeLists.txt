reprise_add_module(behaviour SOURCES state_slot.cpp turn.cpp USES ecs)
