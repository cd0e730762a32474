% A constant matrix is a table. Any other is read through a flat index, which
% the matrices that are read at the same place share.

predicate seapearl_element2d_int(var int: row, var int: column, int: first_row, int: first_column,
                                 int: width, array[int] of int: cells, var int: y);
predicate seapearl_element2d_bool(var int: row, var int: column, int: first_row, int: first_column,
                                  int: width, array[int] of bool: cells, var bool: y);

function var int: seapearl_flat_index(var int: row, var int: column, set of int: rows, set of int: columns) =
  ((row - min(rows)) * card(columns) + column - min(columns) + 1) :: domain;

predicate array_var_int_element2d_nonshifted(var int: idx1, var int: idx2,
                                             array[int, int] of var int: xs, var int: y) =
  if length(xs) = 0 then false
  elseif is_fixed(xs) then
    y in array2set(fix(array1d(xs))) /\
    seapearl_element2d_int(idx1, idx2, min(index_set_1of2(xs)), min(index_set_2of2(xs)), card(index_set_2of2(xs)), fix(array1d(xs)), y)
  else
    array_var_int_element_nonshifted(seapearl_flat_index(idx1, idx2, index_set_1of2(xs), index_set_2of2(xs)), array1d(xs), y)
  endif;

predicate array_var_bool_element2d_nonshifted(var int: idx1, var int: idx2,
                                              array[int, int] of var bool: xs, var bool: y) =
  if length(xs) = 0 then false
  elseif is_fixed(xs) then
    seapearl_element2d_bool(idx1, idx2, min(index_set_1of2(xs)), min(index_set_2of2(xs)), card(index_set_2of2(xs)), fix(array1d(xs)), y)
  else
    array_var_bool_element_nonshifted(seapearl_flat_index(idx1, idx2, index_set_1of2(xs), index_set_2of2(xs)), array1d(xs), y)
  endif;

predicate array_var_float_element2d_nonshifted(var int: idx1, var int: idx2,
                                               array[int, int] of var float: xs, var float: y) =
  array_var_float_element_nonshifted(seapearl_flat_index(idx1, idx2, index_set_1of2(xs), index_set_2of2(xs)), array1d(xs), y);

predicate array_var_set_element2d_nonshifted(var int: idx1, var int: idx2,
                                             array[int, int] of var set of int: xs, var set of int: y) =
  array_var_set_element_nonshifted(seapearl_flat_index(idx1, idx2, index_set_1of2(xs), index_set_2of2(xs)), array1d(xs), y);
