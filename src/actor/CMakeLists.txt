reprise_add_module(actor SOURCES actors.cpp possession.cpp seat.cpp system.cpp view.cpp USES fsm)
