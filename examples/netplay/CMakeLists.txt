if(TARGET reprise::netplay)
  reprise_add_example(netplay LINKS reprise::netplay)
endif()
