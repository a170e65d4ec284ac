reprise_add_module(actor
  SOURCES actors.cpp brain.cpp compiled.cpp cutscene.cpp ghost.cpp possession.cpp remote.cpp
  USES fsm)
