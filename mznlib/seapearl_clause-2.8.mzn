% This replaces seapearl_clause.mzn for MiniZinc 2.8 or later, where an option does its job at no cost.
mzn_half_reify_clause = false;
