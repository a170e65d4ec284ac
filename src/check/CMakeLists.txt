reprise_add_module(check SOURCES check_file.cpp USES space input ai script)
