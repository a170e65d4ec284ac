reprise_add_module(nav
  SOURCES doors.cpp flow.cpp graph_network.cpp map.cpp network.cpp search.cpp seeker.cpp stage_graph.cpp
          stage_tiles.cpp system.cpp tile_network.cpp tiles.cpp
  USES ecs space)
