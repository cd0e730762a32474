predicate seapearl_arg_max_int(array[int] of var int: xs, int: first, var int: idx);

% A total function, so that the predicate can be reified.
function var int: seapearl_arg_max_int_of(array[int] of var int: xs) :: promise_total =
  let {
    var index_set(xs): idx;
    constraint seapearl_arg_max_int(array1d(xs), min(index_set(xs)), idx);
  } in idx;

predicate fzn_maximum_arg_int(array[int] of var int: xs, var int: idx) =
  if length(xs) = 0 then false else idx = seapearl_arg_max_int_of(xs) endif;
