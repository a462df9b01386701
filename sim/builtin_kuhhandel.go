package sim

func addKuhhandel(*Catalog) {}
