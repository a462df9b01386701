package sim

func addCalibration(*Catalog) {}
