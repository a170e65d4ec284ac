reprise_add_example(ai LINKS reprise::ai)
