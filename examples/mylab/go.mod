module example.com/mylab

go 1.26.0
