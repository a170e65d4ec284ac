reprise_add_example(platformer LINKS reprise::space)
