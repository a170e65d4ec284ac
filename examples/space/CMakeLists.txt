reprise_add_example(space LINKS reprise::space)
