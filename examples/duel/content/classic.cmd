; Duel's moves with other inputs, as a MUGEN command file: duel play --moves classic.cmd
; The uppercut is down, down and a punch, the rush a quarter circle back and a kick, and the throw both mediums.
; "uppercut" and "throw" map by their names, and the rest by their motions.

[Command]
name = "uppercut"
command = ~D, D, x
time = 14

[Command]
name = "uppercut"
command = ~D, D, y
time = 14

[Command]
name = "uppercut"
command = ~D, D, z
time = 14

[Command]
name = "QCF_x"
command = ~D, DF, F, x
time = 20

[Command]
name = "QCF_y"
command = ~D, DF, F, y
time = 20

[Command]
name = "QCF_z"
command = ~D, DF, F, z
time = 20

[Command]
name = "QCB_a"
command = ~D, DB, B, a
time = 20

[Command]
name = "QCB_b"
command = ~D, DB, B, b
time = 20

[Command]
name = "QCB_c"
command = ~D, DB, B, c
time = 20

[Command]
name = "throw"
command = y+b
time = 1

[Command]
name = "FF"
command = F, F
time = 12

[Command]
name = "BB"
command = B, B
time = 12

[Command]
name = "x"
command = x
time = 1

[Command]
name = "y"
command = y
time = 1

[Command]
name = "z"
command = z
time = 1

[Command]
name = "a"
command = a
time = 1

[Command]
name = "b"
command = b
time = 1

[Command]
name = "c"
command = c
time = 1
