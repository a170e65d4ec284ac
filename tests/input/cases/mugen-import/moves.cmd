[Defaults]
command.time = 12

[Command]
name = "ball"
command = ~D, DF, F, x

[Command]
Name = "ball"
Command = ~D, FD, F, y

[Command]
name = "dash"
command = F, F
time = 10
buffer.time = 3

[State -1, Ball]
trigger1 = command = "ball"
