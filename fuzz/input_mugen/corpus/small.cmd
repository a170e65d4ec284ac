[Remap]
x = a
s =
[Defaults]
command.time = 15
command.buffer.time = 2
[Command] ; charge
name = "a"
command = ~3$B, F, F, >x+y
time = 20
[Command]
name = "a"
command = /$D, b, ~s
buffer.time = 4
[Statedef -1]
