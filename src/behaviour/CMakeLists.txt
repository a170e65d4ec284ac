reprise_add_module(behaviour SOURCES claim.cpp state_slot.cpp turn.cpp USES ecs)
