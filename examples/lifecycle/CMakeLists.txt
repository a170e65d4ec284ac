reprise_add_example(lifecycle LINKS reprise::ecs)
