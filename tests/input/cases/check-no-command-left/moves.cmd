[Command]
name = "kick"
command = k
