reprise_add_example(input LINKS reprise::input)
