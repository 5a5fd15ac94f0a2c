"""The experiments of Surdeanu, Turmo and Comelles (2005), on data that can be had."""
