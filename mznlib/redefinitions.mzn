% MiniZinc includes this file in every model.

include "seapearl_half_reified.mzn";
include "seapearl_sets.mzn";
