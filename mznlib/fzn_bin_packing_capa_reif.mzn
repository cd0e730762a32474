include "seapearl_scheduling_if.mzn";

predicate fzn_bin_packing_capa_reif(array [int] of int: capacity, array [int] of var int: bin,
    array [int] of int: weight, var bool: b) =
  if length(capacity) = 0 then
    b = (length(bin) = 0)
  else
    let {
      set of int: Bins = index_set(capacity);
      array[int] of var int: held = seapearl_loads(bin, weight, min(Bins), max(Bins));
    } in b <-> forall(x in bin)(x in Bins) /\ forall(k in Bins)(held[k] <= capacity[k])
  endif;
