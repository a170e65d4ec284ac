reprise_add_module(check SOURCES check_file.cpp USES input ai script)
