reprise_add_example(desync LINKS reprise::sim)
