reprise_add_example(containers LINKS reprise::ecs)
