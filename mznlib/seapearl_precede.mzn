% The first position of a true item, or the one after the last.
function var int: seapearl_first(array[int] of var bool: items) :: promise_total =
  let { int: after = length(items) + 1 } in
  min([after] ++ [after - (after - i) * items[i] | i in 1..length(items)]);

% Whether the later kind of item occurs only after the earlier one.
predicate seapearl_precedes(array[int] of var bool: earlier, array[int] of var bool: later) =
  seapearl_first(later) > min(seapearl_first(earlier), length(later));

% Whether each item is at most one more than the greatest of 0 and those before it.
predicate seapearl_rises_by_one(array[int] of var int: xs) =
  let { array[int] of var int: highest = seapearl_running_maximum(xs) } in
  forall(i in index_set(xs))(xs[i] <= highest[i - 1] + 1);

function array[int] of var int: seapearl_running_maximum(array[int] of var int: xs) :: promise_total =
  let {
    int: n = length(xs);
    array[0..n] of var 0..n: highest;
    constraint highest[0] = 0;
    % No value above n is allowed, which bounds the maximum.
    constraint forall(i in 1..n)(highest[i] = max(highest[i - 1], min(xs[i], n)));
  } in highest;
