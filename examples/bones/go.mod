module example.com/bones

go 1.26.0
