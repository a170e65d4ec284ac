reprise_add_example(fsm LINKS reprise::fsm)
