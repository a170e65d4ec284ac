reprise_add_example(fields LINKS reprise::core)
