// The library's functions, as the package sees them. functions.c includes this list twice.
//
// FUNCTION(name, parameters, their letters, the result's letter, the call). WORK is the same for
// one that queues work on a stream, and GETTER for one that can neither fail nor wait. In the call,
// P(0) and the like are the parameters, and `out` is the result.
//
//   c e f g k m  a handle: see enum role     i  int64_t            a  jk_arg
//   s            a stream, or None           n  size_t             A  jk_args
//   v w          a vector to read, to write  p  an address         x  a routine with arguments
//   C            the class of the result     t  text               X  several of those
//   b B          bytes to read, to write     P  a path             L  jk_launch
//   I T          int64_ts, texts             3  jk_dim3            M  jk_module_options
//   S U          jk_sources, jk_tunables
//
// None is NULL for v, w, b, B, t, P and the arrays other than A. Results are in functions.c.
// clang-format off

FUNCTION(device_count, "", "", 'i', jk_device_count(&out->number))
FUNCTION(device_probe, "device", "t", 'D', jk_device_probe(P(0), &out->device))

// ---- Contexts
FUNCTION(context_device, "context", "c", 'D', jk_context_device(P(0), &out->device))
FUNCTION(context_stats, "context", "c", 'S', jk_context_stats(P(0), &out->stats))
FUNCTION(wait, "context", "c", 0, jk_wait(P(0)))
FUNCTION(add_include_dir, "context, path", "cP", 0, jk_add_include_dir(P(0), P(1)))
FUNCTION(add_header, "context, name, text", "ctt", 0, jk_add_header(P(0), P(1), P(2)))
FUNCTION(add_include, "context, name", "ct", 0, jk_add_include(P(0), P(1)))
FUNCTION(add_code, "context, text", "ct", 0, jk_add_code(P(0), P(1)))
FUNCTION(remove_include, "context, name", "ct", 0, jk_remove_include(P(0), P(1)))
FUNCTION(remove_code, "context, text", "ct", 0, jk_remove_code(P(0), P(1)))
FUNCTION(add_bundle_file, "context, path", "cP", 0, jk_add_bundle_file(P(0), P(1)))
FUNCTION(add_bundle, "context, data", "cb", 0, jk_add_bundle(P(0), ARRAY(1)))
FUNCTION(set_constant, "context, name, value", "cta", 0, jk_set_constant(P(0), P(1), A(2)))
FUNCTION(type_bytes, "context, type", "ct", 'n', jk_type_layout(P(0), P(1), &out->size, NULL))
FUNCTION(type_alignment, "context, type", "ct", 'n', jk_type_layout(P(0), P(1), NULL, &out->size))
FUNCTION(type_offset, "context, type, member", "ctt", 'n',
         jk_type_offset(P(0), P(1), P(2), &out->size))
FUNCTION(prepare, "context, examples", "cX", 0, jk_prepare(P(0), ARRAY(1), NULL))
FUNCTION(prepare_in_background, "context, examples", "cX", 0,
         jk_prepare_in_background(P(0), ARRAY(1)))

// ---- Vectors
FUNCTION(vector_create, "cls, context, type, count, host", "Cctnb", VECTOR,
         jk_vector_create(P(1), P(2), N(3), P(4), &out->vector))
FUNCTION(vector_create_pinned, "cls, context, type, count", "Cctn", VECTOR,
         jk_vector_create_pinned(P(1), P(2), N(3), &out->vector))
FUNCTION(vector_wrap, "cls, context, type, count, address", "Cctnp", VECTOR,
         jk_vector_wrap(P(1), P(2), N(3), P(4), &out->vector))
FUNCTION(vector_slice, "cls, vector, first, count", "Cvnn", VECTOR,
         jk_vector_slice(P(1), N(2), N(3), &out->vector))
WORK(vector_read, "vector, first, host", "vnB", 0,
     jk_vector_read(P(0), N(1), N(2) / jk_vector_element_bytes(P(0)), P(2)))
WORK(vector_write, "vector, first, host", "wnb", 0,
     jk_vector_write(P(0), N(1), N(2) / jk_vector_element_bytes(P(0)), P(2)))
WORK(vector_copy_async, "context, source, to, stream", "cvws", 0,
     jk_vector_copy_async(P(1), P(2), P(3)))
GETTER(vector_count, "vector", "v", 'n', out->size = jk_vector_count(P(0)))
GETTER(vector_element_bytes, "vector", "v", 'n', out->size = jk_vector_element_bytes(P(0)))
GETTER(vector_type, "vector", "v", 'N', out->name = jk_vector_type(P(0)))
GETTER(vector_address, "vector", "v", 'n', out->size = (size_t)jk_vector_address(P(0)))

// ---- Tuples, functors and views
FUNCTION(tuple_create, "cls, context, names, values", "CctA", OBJECT,
         jk_tuple_create(P(1), P(2), ARRAY(3), &out->object))
FUNCTION(functor_create, "cls, context, result, params, body, names, values", "CcttttA", OBJECT,
         jk_functor_create(P(1), P(2), P(3), P(4), P(5), ARRAY(6), &out->object))
FUNCTION(view_strided, "cls, source, stride", "Cvn", VECTOR,
         jk_view_strided(P(1), N(2), &out->vector))
FUNCTION(view_reverse, "cls, source", "Cv", VECTOR, jk_view_reverse(P(1), &out->vector))
FUNCTION(view_permutation, "cls, context, source, indices", "Ccvv", VECTOR,
         jk_view_permutation(P(2), P(3), &out->vector))
FUNCTION(view_constant, "cls, context, count, value", "Ccna", VECTOR,
         jk_view_constant(P(1), N(2), A(3), &out->vector))
FUNCTION(view_counter, "cls, context, count, first, step", "Ccnaa", VECTOR,
         jk_view_counter(P(1), N(2), A(3), A(4), &out->vector))
FUNCTION(view_discard, "cls, context, type, count", "Cctn", VECTOR,
         jk_view_discard(P(1), P(2), N(3), &out->vector))
FUNCTION(view_transform, "cls, context, source, type, functor", "Ccvta", VECTOR,
         jk_view_transform(P(2), P(3), A(4), &out->vector))
FUNCTION(view_zip, "cls, context, names, vectors", "CctA", VECTOR,
         jk_view_zip(P(1), P(2), ARRAY(3), &out->vector))
FUNCTION(view_custom, "cls, context, type, count, read, write, names, values", "CctntttA", VECTOR,
         jk_view_custom(P(1), P(2), N(3), P(4), P(5), P(6), ARRAY(7), &out->vector))
FUNCTION(view_array, "cls, source, extents, strides, first, order", "CvIInn", VECTOR,
         jk_view_array(P(1), N(2), P(2), P(3), N(4), (jk_order)N(5), &out->vector))

// ---- Loops and kernels
FUNCTION(for_create, "cls, context, params, index, body", "Ccttt", FOR,
         jk_for_create(P(1), P(2), P(3), P(4), &out->loop))
FUNCTION(for_set_name, "loop, name", "ft", 0, jk_for_set_name(P(0), P(1)))
FUNCTION(for_set_shape, "loop, shape", "fn", 0, jk_for_set_shape(P(0), (jk_shape)N(1)))
GETTER(for_param_count, "loop", "f", 'n', out->size = jk_for_param_count(P(0)))
FUNCTION(for_shape, "example", "x", 'i', jk_for_shape(LOOP(0), &out->shape))
FUNCTION(for_source, "example", "x", 't', jk_for_source(LOOP(0), &out->text))
FUNCTION(for_ptx, "example", "x", 't', jk_for_ptx(LOOP(0), &out->text))
FUNCTION(kernel_create, "cls, context, params, body", "Cctt", KERNEL,
         jk_kernel_create(P(1), P(2), P(3), &out->kernel))
FUNCTION(kernel_set_name, "kernel, name", "kt", 0, jk_kernel_set_name(P(0), P(1)))
GETTER(kernel_param_count, "kernel", "k", 'n', out->size = jk_kernel_param_count(P(0)))
FUNCTION(kernel_source, "example", "x", 't', jk_kernel_source(X(0)->kernel, ARGS(0), &out->text))
FUNCTION(kernel_ptx, "example", "x", 't', jk_kernel_ptx(X(0)->kernel, ARGS(0), &out->text))
WORK(kernel_launch_n, "example", "x", 0, jk_kernel_launch_n(X(0)->kernel, X(0)->n, ARGS(0)))
FUNCTION(kernel_block_size, "example, launch", "xL", 'i',
         jk_kernel_block_size(X(0)->kernel, P(1), ARGS(0), &out->number))
FUNCTION(kernel_resident_blocks, "example, launch", "xL", 'i',
         jk_kernel_resident_blocks(X(0)->kernel, P(1), ARGS(0), &out->number))

// ---- Streams and events
FUNCTION(stream_create, "cls, context", "Cc", STREAM, jk_stream_create(P(1), &out->stream))
FUNCTION(stream_wrap, "cls, context, handle", "Ccp", STREAM,
         jk_stream_wrap(P(1), P(2), &out->stream))
GETTER(stream_handle, "stream", "s", 'n', out->size = (size_t)jk_stream_handle(P(0)))
FUNCTION(stream_wait, "stream", "s", 0, jk_stream_wait(P(0)))
FUNCTION(set_stream, "context, stream", "cs", 0, jk_set_stream(P(0), P(1)))
FUNCTION(event_create, "cls, context", "Cc", EVENT, jk_event_create(P(1), &out->event))
FUNCTION(event_record, "event, stream", "es", 0, jk_event_record(P(0), P(1)))
FUNCTION(event_wait, "event", "e", 0, jk_event_wait(P(0)))
FUNCTION(event_query, "event", "e", '?', jk_event_query(P(0), &out->truth))
FUNCTION(event_elapsed_ms, "start, end", "ee", 'd', jk_event_elapsed_ms(P(0), P(1), &out->real))
FUNCTION(stream_wait_event, "stream, event", "se", 0, jk_stream_wait_event(P(0), P(1)))

// ---- Graphs and attributes
FUNCTION(graph_begin, "cls, context", "Cc", GRAPH, jk_graph_begin(P(1), &out->graph))
FUNCTION(graph_end, "graph", "g", 0, jk_graph_end(P(0)))
FUNCTION(graph_step_count, "graph", "g", 'n', (out->size = jk_graph_step_count(P(0)), JK_OK))
WORK(graph_launch, "graph, stream", "gs", 0, jk_graph_launch(P(0), P(1)))
FUNCTION(graph_set, "graph, name, value", "gta", 0, jk_graph_set(P(0), P(1), A(2)))
FUNCTION(graph_set_step, "graph, step, name, value", "gnta", 0,
         jk_graph_set_step(P(0), N(1), P(2), A(3)))
FUNCTION(for_attributes, "example", "x", 'K', jk_for_attributes(LOOP(0), &out->attributes))
FUNCTION(kernel_attributes, "example, launch", "xL", 'K',
         jk_kernel_attributes(X(0)->kernel, P(1), ARGS(0), &out->attributes))

// ---- Modules
FUNCTION(module_create, "cls, context, source, options", "CctM", MODULE,
         jk_module_create(P(1), P(2), P(3), &out->module))
FUNCTION(module_create_file, "cls, context, path, options", "CcPM", MODULE,
         jk_module_create_file(P(1), P(2), P(3), &out->module))
FUNCTION(module_link, "cls, context, sources, options", "CcSM", MODULE,
         jk_module_link(P(1), ARRAY(2), P(3), &out->module))
FUNCTION(module_load, "cls, context, data, options", "CcbM", MODULE,
         jk_module_load(P(1), ARRAY(2), P(3), &out->module))
FUNCTION(module_load_file, "cls, context, path, options", "CcPM", MODULE,
         jk_module_load_file(P(1), P(2), P(3), &out->module))
FUNCTION(module_ptx, "module", "m", 't', jk_module_ptx(P(0), &out->text))
FUNCTION(module_kernel, "cls, module, name", "Cmt", KERNEL,
         jk_module_kernel(P(1), P(2), &out->kernel))
GETTER(kernel_param_type, "kernel, index", "kn", 'N', out->name = jk_kernel_param_type(P(0), N(1)))
GETTER(module_kernel_count, "module", "m", 'n', out->size = jk_module_kernel_count(P(0)))
GETTER(module_kernel_name, "module, index", "mn", 'N',
       out->name = jk_module_kernel_name(P(0), N(1)))
FUNCTION(module_variable_bytes, "module, name", "mt", 'n',
         jk_module_variable_bytes(P(0), P(1), &out->size))
FUNCTION(module_read, "module, name, host", "mtB", 0, jk_module_read(P(0), P(1), ARRAY(2)))
FUNCTION(module_write, "module, name, host", "mtb", 0, jk_module_write(P(0), P(1), ARRAY(2)))

// ---- Algorithms
WORK(fill, "out, value", "wa", 0, jk_fill(P(0), A(1)))
WORK(copy, "source, out", "vw", 0, jk_copy(P(0), P(1)))
WORK(swap, "left, right", "ww", 0, jk_swap(P(0), P(1)))
WORK(reduce, "source, op, initial, result", "vaaB", 0, jk_reduce(P(0), A(1), A(2), ARRAY(3)))
WORK(reduce_to, "source, op, initial, out", "vaaw", 0, jk_reduce_to(P(0), A(1), A(2), P(3)))
WORK(for_reduce, "example, begin, op, initial, result", "xiaaB", 0,
     jk_for_reduce(X(0)->loop, I(1), X(0)->n, ARGS(0), A(2), A(3), ARRAY(4)))
WORK(min_element, "source, less", "va", 'n', jk_min_element(P(0), A(1), &out->size))
WORK(max_element, "source, less", "va", 'n', jk_max_element(P(0), A(1), &out->size))
WORK(count, "source, test", "va", 'n', jk_count(P(0), A(1), &out->size))
WORK(reduce_by_key, "keys, values, equal, op, out_keys, out_values", "vvaaww", 'n',
     jk_reduce_by_key(P(0), P(1), A(2), A(3), P(4), P(5), &out->size))
WORK(inclusive_scan, "source, op, out", "vaw", 0, jk_inclusive_scan(P(0), A(1), P(2)))
WORK(exclusive_scan, "source, op, initial, out", "vaaw", 0,
     jk_exclusive_scan(P(0), A(1), A(2), P(3)))
WORK(inclusive_scan_by_key, "keys, source, equal, op, out", "vvaaw", 0,
     jk_inclusive_scan_by_key(P(0), P(1), A(2), A(3), P(4)))
WORK(exclusive_scan_by_key, "keys, source, equal, op, initial, out", "vvaaaw", 0,
     jk_exclusive_scan_by_key(P(0), P(1), A(2), A(3), A(4), P(5)))
WORK(select, "source, stencil, test, out", "vvaw", 'n',
     jk_select(P(0), P(1), A(2), P(3), &out->size))
WORK(partition, "source, stencil, test, out", "vvaw", 'n',
     jk_partition(P(0), P(1), A(2), P(3), &out->size))
WORK(unique, "source, keys, equal, out", "vvaw", 'n', jk_unique(P(0), P(1), A(2), P(3), &out->size))
WORK(find, "source, test", "va", 'n', jk_find(P(0), A(1), &out->size))
WORK(lower_bound, "source, value, less", "vaa", 'n', jk_lower_bound(P(0), A(1), A(2), &out->size))
WORK(upper_bound, "source, value, less", "vaa", 'n', jk_upper_bound(P(0), A(1), A(2), &out->size))
WORK(lower_bounds, "source, values, less, out", "vvaw", 0, jk_lower_bounds(P(0), P(1), A(2), P(3)))
WORK(upper_bounds, "source, values, less, out", "vvaw", 0, jk_upper_bounds(P(0), P(1), A(2), P(3)))
WORK(merge, "left, right, less, out", "vvaw", 0, jk_merge(P(0), P(1), A(2), P(3)))
WORK(merge_by_key, "left_keys, left_values, right_keys, right_values, less, out_keys, out_values",
     "vvvvaww", 0, jk_merge_by_key(P(0), P(1), P(2), P(3), A(4), P(5), P(6)))
WORK(sort, "keys, less", "wa", 0, jk_sort(P(0), A(1)))
WORK(sort_by_key, "keys, values, less", "wwa", 0, jk_sort_by_key(P(0), P(1), A(2)))
WORK(argsort, "keys, less, out", "vaw", 0, jk_argsort(P(0), A(1), P(2)))
