% The scheduling and packing constraints under an enforcement literal.
include "seapearl_scheduling.mzn";
include "seapearl_switch.mzn";

% Without b there is room for all, so the time-table falsifies b as soon as it is overloaded.
predicate seapearl_cumulative_if(array[int] of var int: s, array[int] of var int: d, array[int] of var int: r,
                                 var int: capacity, var bool: b) =
  if seapearl_bounded(r) then
    seapearl_cumulative(s, d, r, seapearl_switch(b, capacity, sum(x in r)(ub(x))))
  else
    seapearl_cumulative(s, d, [seapearl_switch(b, x, 0) | x in r], seapearl_switch(b, capacity, 0))
  endif;

predicate seapearl_disjunctive_if(array[int] of var int: s, array[int] of var int: d, array[int] of var bool: present,
                                  bool: strict, var bool: b) =
  seapearl_disjunctive(s, [if has_bounds(x) /\ lb(x) >= 0 then x else seapearl_switch(b, x, 0) endif | x in d],
                       [p /\ b | p in present], strict);

% A rectangle without width may be anywhere.
predicate seapearl_diffn_if(array[int] of var int: x, array[int] of var int: y,
                            array[int] of var int: dx, array[int] of var int: dy, var bool: b) =
  seapearl_diffn(x, y, [seapearl_switch(b, width, 0) | width in dx], dy, false);

% The load of each bin, with one more on either side for the items that are in none.
function array[int] of var int: seapearl_loads(array[int] of var int: bin, array[int] of int: w, int: first, int: last)
    :: promise_total =
  let {
    array[first - 1..last + 1] of var 0..sum(w): load;
    constraint seapearl_bin_packing_load([seapearl_clamp(x, first - 1, last + 1) | x in bin], w, array1d(load), first - 1);
  } in load;
