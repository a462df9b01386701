package sim

func addCorgi(*Catalog) {}
