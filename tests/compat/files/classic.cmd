; A MUGEN command file.
[Command]
name = "fireball"
command = ~D, DF, F, x
time = 20

[Command]
name = "dash"
command = F, F
time = 10
