reprise_add_example(jumper LINKS reprise::actor)
