[Command]
name = "kick"
command = b
