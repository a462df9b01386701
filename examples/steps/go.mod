module example.com/steps

go 1.26.0
