if(TARGET duel_rules AND TARGET reprise::netplay)
  reprise_add_benchmark(netplay SOURCES main.cpp LINKS duel_rules reprise::netplay)
endif()
