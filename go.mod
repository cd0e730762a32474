module github.com/seapearl/seapearl-go

go 1.26.0
