reprise_add_example(nav LINKS reprise::nav)
