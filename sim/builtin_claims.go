package sim

func addClaims(*Catalog) {}
