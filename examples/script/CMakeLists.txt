reprise_add_example(script LINKS reprise::script)
