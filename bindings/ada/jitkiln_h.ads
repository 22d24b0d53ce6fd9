--  Written by `make bindings` from the C headers, which say what each call does.
pragma Ada_2012;

pragma Style_Checks (Off);
pragma Warnings (Off, "-gnatwu");

with Interfaces.C; use Interfaces.C;
with Interfaces.C.Strings;
with System;
with Interfaces.C.Extensions;

package jitkiln_h is

   JK_ON : constant := 1;

   JK_OFF : constant := -1;

   JK_ARG_READ_ONLY_VALUE : constant := 1;

   JK_ARG_TYPE_ONLY : constant := 2;

   JK_AUTO : constant := -2147483648;

   JK_MAX_TUNABLES : constant := 16;

   JK_MAX_CANDIDATES : constant := 4096;

   JK_TUNE_BLOCK_X : constant := 1;

   JK_TUNE_BLOCK_Y : constant := 2;

   JK_TUNE_BLOCK_Z : constant := 4;

   JK_TUNE_ITEMS_X : constant := 8;

   JK_TUNE_ITEMS_Y : constant := 16;

   JK_TUNE_ITEMS_Z : constant := 32;

   JK_TUNE_SHARED : constant := 64;

   JK_MAX_RANK : constant := 15;

   subtype int8_t is signed_char;

   subtype uint8_t is unsigned_char;

   subtype int16_t is short;

   subtype uint16_t is unsigned_short;

   subtype int32_t is int;

   subtype uint32_t is unsigned;

   subtype int64_t is long;

   subtype uint64_t is unsigned_long;

   type jk_context is null record;   -- incomplete struct

   type jk_stream is null record;   -- incomplete struct

   type jk_vector is null record;   -- incomplete struct

   type jk_object is null record;   -- incomplete struct

   type jk_for is null record;   -- incomplete struct

   type jk_kernel is null record;   -- incomplete struct

   type jk_status is
     (JK_OK,
      JK_ERROR_ARGUMENT,
      JK_ERROR_COMPILE,
      JK_ERROR_MEMORY,
      JK_ERROR_LIMIT,
      JK_ERROR_UNAVAILABLE,
      JK_ERROR_DEVICE,
      JK_ERROR_FILE)
   with Convention => C;

   function jk_last_error return Interfaces.C.Strings.chars_ptr
   with Import => True,
        Convention => C,
        External_Name => "jk_last_error";

   function jk_version return Interfaces.C.Strings.chars_ptr
   with Import => True,
        Convention => C,
        External_Name => "jk_version";

   procedure jk_free (text : System.Address)
   with Import => True,
        Convention => C,
        External_Name => "jk_free";

   subtype unnamed_1 is Interfaces.C.char_array (0 .. 255);
   subtype unnamed_2 is Interfaces.C.char_array (0 .. 15);
   type unnamed_3 is array (0 .. 7) of aliased uint64_t;
   type jk_device_info is record
      name : aliased unnamed_1;
      architecture : aliased unnamed_2;
      memory_bytes : aliased uint64_t;
      max_shared_bytes : aliased uint64_t;
      multiprocessors : aliased int32_t;
      max_block_size : aliased int32_t;
      ordinal : aliased int32_t;
      reserved : aliased unnamed_3;
   end record
   with Convention => C_Pass_By_Copy;

   function jk_device_count (count : access int) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_device_count";

   function jk_device_probe (device : Interfaces.C.Strings.chars_ptr; info : access jk_device_info) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_device_probe";

   subtype jk_log_level is unsigned;
   jk_log_level_JK_LOG_WARNING : constant jk_log_level := 1;
   jk_log_level_JK_LOG_VERBOSE : constant jk_log_level := 2;

   type jk_log_fn is access procedure
        (arg1 : System.Address;
         arg2 : jk_log_level;
         arg3 : Interfaces.C.Strings.chars_ptr)
   with Convention => C;

   type jk_options is record
      device : Interfaces.C.Strings.chars_ptr;
      architecture : Interfaces.C.Strings.chars_ptr;
      nvrtc_path : Interfaces.C.Strings.chars_ptr;
      cache_dir : Interfaces.C.Strings.chars_ptr;
      cache_max_bytes : aliased uint64_t;
      compiler_options : System.Address;
      compiler_option_count : aliased size_t;
      record_path : Interfaces.C.Strings.chars_ptr;
      log : jk_log_fn;
      log_user : System.Address;
      debug : aliased int32_t;
      verbose : aliased int32_t;
      cache_shared : aliased int32_t;
      reserved : aliased unnamed_3;
   end record
   with Convention => C_Pass_By_Copy;

   type unnamed_4 is array (0 .. 8) of aliased uint64_t;
   type jk_stats is record
      compiles : aliased uint64_t;
      memory_hits : aliased uint64_t;
      disk_hits : aliased uint64_t;
      bundle_hits : aliased uint64_t;
      compile_ns : aliased uint64_t;
      vector_bytes : aliased uint64_t;
      peak_vector_bytes : aliased uint64_t;
      reserved : aliased unnamed_4;
   end record
   with Convention => C_Pass_By_Copy;

   function jk_context_create (options : access constant jk_options; context : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_context_create";

   procedure jk_context_destroy (context : access jk_context)
   with Import => True,
        Convention => C,
        External_Name => "jk_context_destroy";

   function jk_context_device (context : access constant jk_context; info : access jk_device_info) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_context_device";

   function jk_context_stats (context : access constant jk_context; stats : access jk_stats) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_context_stats";

   function jk_wait (context : access jk_context) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_wait";

   function jk_add_include_dir (context : access jk_context; dir : Interfaces.C.Strings.chars_ptr) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_add_include_dir";

   function jk_add_header
     (context : access jk_context;
      name : Interfaces.C.Strings.chars_ptr;
      text : Interfaces.C.Strings.chars_ptr) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_add_header";

   function jk_add_include (context : access jk_context; name : Interfaces.C.Strings.chars_ptr) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_add_include";

   function jk_add_code (context : access jk_context; text : Interfaces.C.Strings.chars_ptr) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_add_code";

   function jk_remove_include (context : access jk_context; name : Interfaces.C.Strings.chars_ptr) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_remove_include";

   function jk_remove_code (context : access jk_context; text : Interfaces.C.Strings.chars_ptr) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_remove_code";

   function jk_add_bundle
     (context : access jk_context;
      data : System.Address;
      bytes : size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_add_bundle";

   function jk_add_bundle_file (context : access jk_context; path : Interfaces.C.Strings.chars_ptr) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_add_bundle_file";

   function jk_vector_create
     (context : access jk_context;
      c_type : Interfaces.C.Strings.chars_ptr;
      count : size_t;
      host : System.Address;
      vector : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_vector_create";

   function jk_vector_wrap
     (context : access jk_context;
      c_type : Interfaces.C.Strings.chars_ptr;
      count : size_t;
      address : System.Address;
      vector : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_vector_wrap";

   function jk_vector_slice
     (vector : access constant jk_vector;
      first : size_t;
      count : size_t;
      slice : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_vector_slice";

   procedure jk_vector_destroy (vector : access jk_vector)
   with Import => True,
        Convention => C,
        External_Name => "jk_vector_destroy";

   function jk_vector_read
     (vector : access constant jk_vector;
      first : size_t;
      count : size_t;
      host : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_vector_read";

   function jk_vector_write
     (vector : access jk_vector;
      first : size_t;
      count : size_t;
      host : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_vector_write";

   function jk_vector_count (vector : access constant jk_vector) return size_t
   with Import => True,
        Convention => C,
        External_Name => "jk_vector_count";

   function jk_vector_element_bytes (vector : access constant jk_vector) return size_t
   with Import => True,
        Convention => C,
        External_Name => "jk_vector_element_bytes";

   function jk_vector_type (vector : access constant jk_vector) return Interfaces.C.Strings.chars_ptr
   with Import => True,
        Convention => C,
        External_Name => "jk_vector_type";

   function jk_vector_address (vector : access constant jk_vector) return System.Address
   with Import => True,
        Convention => C,
        External_Name => "jk_vector_address";

   subtype jk_kind is unsigned;
   jk_kind_JK_KIND_BOOL : constant jk_kind := 1;
   jk_kind_JK_KIND_CHAR : constant jk_kind := 2;
   jk_kind_JK_KIND_INT8 : constant jk_kind := 3;
   jk_kind_JK_KIND_UINT8 : constant jk_kind := 4;
   jk_kind_JK_KIND_INT16 : constant jk_kind := 5;
   jk_kind_JK_KIND_UINT16 : constant jk_kind := 6;
   jk_kind_JK_KIND_INT32 : constant jk_kind := 7;
   jk_kind_JK_KIND_UINT32 : constant jk_kind := 8;
   jk_kind_JK_KIND_INT64 : constant jk_kind := 9;
   jk_kind_JK_KIND_UINT64 : constant jk_kind := 10;
   jk_kind_JK_KIND_HALF : constant jk_kind := 11;
   jk_kind_JK_KIND_BFLOAT16 : constant jk_kind := 12;
   jk_kind_JK_KIND_FLOAT : constant jk_kind := 13;
   jk_kind_JK_KIND_DOUBLE : constant jk_kind := 14;
   jk_kind_JK_KIND_COMPLEX_FLOAT : constant jk_kind := 15;
   jk_kind_JK_KIND_COMPLEX_DOUBLE : constant jk_kind := 16;
   jk_kind_JK_KIND_VALUE : constant jk_kind := 32;
   jk_kind_JK_KIND_VECTOR : constant jk_kind := 33;
   jk_kind_JK_KIND_OBJECT : constant jk_kind := 34;
   jk_kind_JK_KIND_OPERATOR : constant jk_kind := 35;

   type unnamed_5 is array (0 .. 1) of aliased uint64_t;
   type unnamed_6 (discr : unsigned := 0) is record
      case discr is
         when 0 =>
            words : aliased unnamed_5;
         when 1 =>
            address : System.Address;
         when 2 =>
            vector : access constant jk_vector;
         when others =>
            object : access constant jk_object;
      end case;
   end record
   with Convention => C_Pass_By_Copy,
        Unchecked_Union => True;
   type jk_arg is record
      kind : aliased uint16_t;
      flags : aliased uint16_t;
      bytes : aliased uint32_t;
      c_type : Interfaces.C.Strings.chars_ptr;
      as : aliased unnamed_6;
   end record
   with Convention => C_Pass_By_Copy;

   function jk_arg_bool (value : Extensions.bool) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_bool";

   function jk_arg_char (value : char) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_char";

   function jk_arg_int8 (value : int8_t) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_int8";

   function jk_arg_uint8 (value : uint8_t) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_uint8";

   function jk_arg_int16 (value : int16_t) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_int16";

   function jk_arg_uint16 (value : uint16_t) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_uint16";

   function jk_arg_int32 (value : int32_t) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_int32";

   function jk_arg_uint32 (value : uint32_t) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_uint32";

   function jk_arg_int64 (value : int64_t) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_int64";

   function jk_arg_uint64 (value : uint64_t) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_uint64";

   function jk_arg_half (value : double) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_half";

   function jk_arg_bfloat16 (value : double) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_bfloat16";

   function jk_arg_float (value : float) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_float";

   function jk_arg_double (value : double) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_double";

   function jk_arg_complex_float (real : float; imaginary : float) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_complex_float";

   function jk_arg_complex_double (real : double; imaginary : double) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_complex_double";

   function jk_arg_vector (vector : access constant jk_vector) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_vector";

   function jk_arg_value
     (c_type : Interfaces.C.Strings.chars_ptr;
      value : System.Address;
      bytes : size_t) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_value";

   function jk_arg_pointer (c_type : Interfaces.C.Strings.chars_ptr; address : System.Address) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_pointer";

   function jk_arg_read_only (vector : jk_arg) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_read_only";

   function jk_arg_type (c_type : Interfaces.C.Strings.chars_ptr) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_type";

   function jk_arg_vector_type (c_type : Interfaces.C.Strings.chars_ptr) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_vector_type";

   function jk_set_constant
     (context : access jk_context;
      name : Interfaces.C.Strings.chars_ptr;
      value : jk_arg) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_set_constant";

   function jk_type_layout
     (context : access jk_context;
      c_type : Interfaces.C.Strings.chars_ptr;
      bytes : access size_t;
      alignment : access size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_type_layout";

   function jk_type_offset
     (context : access jk_context;
      c_type : Interfaces.C.Strings.chars_ptr;
      member : Interfaces.C.Strings.chars_ptr;
      offset : access size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_type_offset";

   function jk_type_check_offset
     (context : access jk_context;
      c_type : Interfaces.C.Strings.chars_ptr;
      member : Interfaces.C.Strings.chars_ptr;
      offset : size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_type_check_offset";

   function jk_for_create
     (context : access jk_context;
      params : Interfaces.C.Strings.chars_ptr;
      index : Interfaces.C.Strings.chars_ptr;
      c_body : Interfaces.C.Strings.chars_ptr;
      c_loop : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_for_create";

   procedure jk_for_destroy (c_loop : access jk_for)
   with Import => True,
        Convention => C,
        External_Name => "jk_for_destroy";

   function jk_for_set_name (c_loop : access jk_for; name : Interfaces.C.Strings.chars_ptr) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_for_set_name";

   function jk_for_param_count (c_loop : access constant jk_for) return size_t
   with Import => True,
        Convention => C,
        External_Name => "jk_for_param_count";

   function jk_for_launch_n
     (c_loop : access jk_for;
      n : int64_t;
      args : access constant jk_arg;
      count : size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_for_launch_n";

   function jk_for_launch
     (c_loop : access jk_for;
      c_begin : int64_t;
      c_end : int64_t;
      args : access constant jk_arg;
      count : size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_for_launch";

   function jk_for_launch_on
     (c_loop : access jk_for;
      stream : access jk_stream;
      c_begin : int64_t;
      c_end : int64_t;
      args : access constant jk_arg;
      count : size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_for_launch_on";

   function jk_for_launch_nd
     (c_loop : access jk_for;
      stream : access jk_stream;
      rank : size_t;
      c_begin : access int64_t;
      c_end : access int64_t;
      args : access constant jk_arg;
      count : size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_for_launch_nd";

   type jk_shape is
     (JK_SHAPE_AUTO,
      JK_SHAPE_PLAIN,
      JK_SHAPE_TILED,
      JK_SHAPE_PACKED)
   with Convention => C;

   function jk_for_set_shape (c_loop : access jk_for; shape : jk_shape) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_for_set_shape";

   function jk_for_shape
     (c_loop : access jk_for;
      n : int64_t;
      args : access constant jk_arg;
      count : size_t;
      shape : access jk_shape) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_for_shape";

   function jk_for_source
     (c_loop : access jk_for;
      n : int64_t;
      args : access constant jk_arg;
      count : size_t;
      source : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_for_source";

   function jk_for_ptx
     (c_loop : access jk_for;
      n : int64_t;
      args : access constant jk_arg;
      count : size_t;
      ptx : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_for_ptx";

   type jk_dim3 is record
      x : aliased int64_t;
      y : aliased int64_t;
      z : aliased int64_t;
   end record
   with Convention => C_Pass_By_Copy;

   type unnamed_7 is array (0 .. 3) of aliased uint64_t;
   type jk_launch is record
      grid : aliased jk_dim3;
      block : aliased jk_dim3;
      shared_bytes : aliased size_t;
      shared_bytes_per_thread : aliased size_t;
      stream : access jk_stream;
      cluster : aliased jk_dim3;
      cooperative : aliased int32_t;
      reserved : aliased unnamed_7;
   end record
   with Convention => C_Pass_By_Copy;

   function jk_kernel_create
     (context : access jk_context;
      params : Interfaces.C.Strings.chars_ptr;
      c_body : Interfaces.C.Strings.chars_ptr;
      kernel : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_kernel_create";

   procedure jk_kernel_destroy (kernel : access jk_kernel)
   with Import => True,
        Convention => C,
        External_Name => "jk_kernel_destroy";

   function jk_kernel_set_name (kernel : access jk_kernel; name : Interfaces.C.Strings.chars_ptr) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_kernel_set_name";

   function jk_kernel_param_count (kernel : access constant jk_kernel) return size_t
   with Import => True,
        Convention => C,
        External_Name => "jk_kernel_param_count";

   function jk_kernel_source
     (kernel : access jk_kernel;
      args : access constant jk_arg;
      count : size_t;
      source : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_kernel_source";

   function jk_kernel_ptx
     (kernel : access jk_kernel;
      args : access constant jk_arg;
      count : size_t;
      ptx : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_kernel_ptx";

   function jk_kernel_launch
     (kernel : access jk_kernel;
      launch : access constant jk_launch;
      args : access constant jk_arg;
      count : size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_kernel_launch";

   function jk_kernel_launch_n
     (kernel : access jk_kernel;
      n : int64_t;
      args : access constant jk_arg;
      count : size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_kernel_launch_n";

   function jk_kernel_block_size
     (kernel : access jk_kernel;
      launch : access constant jk_launch;
      args : access constant jk_arg;
      count : size_t;
      block_size : access int) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_kernel_block_size";

   function jk_kernel_resident_blocks
     (kernel : access jk_kernel;
      launch : access constant jk_launch;
      args : access constant jk_arg;
      count : size_t;
      blocks : access int) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_kernel_resident_blocks";

   type jk_example is record
      c_loop : access jk_for;
      kernel : access jk_kernel;
      n : aliased int64_t;
      args : access constant jk_arg;
      count : aliased size_t;
      reserved : aliased unnamed_7;
   end record
   with Convention => C_Pass_By_Copy;

   function jk_prepare
     (context : access jk_context;
      examples : access constant jk_example;
      count : size_t;
      statuses : access jk_status) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_prepare";

   function jk_prepare_in_background
     (context : access jk_context;
      examples : access constant jk_example;
      count : size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_prepare_in_background";

   type jk_graph is null record;   -- incomplete struct

   function jk_graph_begin (context : access jk_context; graph : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_graph_begin";

   function jk_graph_end (graph : access jk_graph) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_graph_end";

   procedure jk_graph_destroy (graph : access jk_graph)
   with Import => True,
        Convention => C,
        External_Name => "jk_graph_destroy";

   function jk_graph_step_count (graph : access jk_graph) return size_t
   with Import => True,
        Convention => C,
        External_Name => "jk_graph_step_count";

   function jk_graph_launch (graph : access jk_graph; stream : access jk_stream) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_graph_launch";

   function jk_graph_set
     (graph : access jk_graph;
      name : Interfaces.C.Strings.chars_ptr;
      value : jk_arg) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_graph_set";

   function jk_graph_set_step
     (graph : access jk_graph;
      step : size_t;
      name : Interfaces.C.Strings.chars_ptr;
      value : jk_arg) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_graph_set_step";

   type jk_module is null record;   -- incomplete struct

   type jk_module_options is record
      name : Interfaces.C.Strings.chars_ptr;
      instances : System.Address;
      instance_count : aliased size_t;
      init : Interfaces.C.Strings.chars_ptr;
      final : Interfaces.C.Strings.chars_ptr;
      reserved : aliased unnamed_3;
   end record
   with Convention => C_Pass_By_Copy;

   function jk_module_create
     (context : access jk_context;
      source : Interfaces.C.Strings.chars_ptr;
      options : access constant jk_module_options;
      module : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_module_create";

   function jk_module_create_file
     (context : access jk_context;
      path : Interfaces.C.Strings.chars_ptr;
      options : access constant jk_module_options;
      module : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_module_create_file";

   type jk_source is record
      text : Interfaces.C.Strings.chars_ptr;
      path : Interfaces.C.Strings.chars_ptr;
      name : Interfaces.C.Strings.chars_ptr;
      reserved : aliased unnamed_7;
   end record
   with Convention => C_Pass_By_Copy;

   function jk_module_link
     (context : access jk_context;
      sources : access constant jk_source;
      count : size_t;
      options : access constant jk_module_options;
      module : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_module_link";

   function jk_module_load
     (context : access jk_context;
      data : System.Address;
      bytes : size_t;
      options : access constant jk_module_options;
      module : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_module_load";

   function jk_module_load_file
     (context : access jk_context;
      path : Interfaces.C.Strings.chars_ptr;
      options : access constant jk_module_options;
      module : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_module_load_file";

   procedure jk_module_destroy (module : access jk_module)
   with Import => True,
        Convention => C,
        External_Name => "jk_module_destroy";

   function jk_module_ptx (module : access constant jk_module; ptx : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_module_ptx";

   function jk_module_kernel
     (module : access jk_module;
      name : Interfaces.C.Strings.chars_ptr;
      kernel : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_module_kernel";

   function jk_kernel_param_type (kernel : access constant jk_kernel; index : size_t) return Interfaces.C.Strings.chars_ptr
   with Import => True,
        Convention => C,
        External_Name => "jk_kernel_param_type";

   function jk_module_kernel_count (module : access constant jk_module) return size_t
   with Import => True,
        Convention => C,
        External_Name => "jk_module_kernel_count";

   function jk_module_kernel_name (module : access constant jk_module; index : size_t) return Interfaces.C.Strings.chars_ptr
   with Import => True,
        Convention => C,
        External_Name => "jk_module_kernel_name";

   function jk_module_variable_bytes
     (module : access jk_module;
      name : Interfaces.C.Strings.chars_ptr;
      bytes : access size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_module_variable_bytes";

   function jk_module_read
     (module : access jk_module;
      name : Interfaces.C.Strings.chars_ptr;
      host : System.Address;
      bytes : size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_module_read";

   function jk_module_write
     (module : access jk_module;
      name : Interfaces.C.Strings.chars_ptr;
      host : System.Address;
      bytes : size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_module_write";

   type jk_event is null record;   -- incomplete struct

   function jk_stream_create (context : access jk_context; stream : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_stream_create";

   function jk_stream_wrap
     (context : access jk_context;
      handle : System.Address;
      stream : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_stream_wrap";

   procedure jk_stream_destroy (stream : access jk_stream)
   with Import => True,
        Convention => C,
        External_Name => "jk_stream_destroy";

   function jk_stream_handle (stream : access constant jk_stream) return System.Address
   with Import => True,
        Convention => C,
        External_Name => "jk_stream_handle";

   function jk_stream_wait (stream : access jk_stream) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_stream_wait";

   function jk_set_stream (context : access jk_context; stream : access jk_stream) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_set_stream";

   function jk_get_stream (context : access jk_context; stream : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_get_stream";

   function jk_event_create (context : access jk_context; event : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_event_create";

   procedure jk_event_destroy (event : access jk_event)
   with Import => True,
        Convention => C,
        External_Name => "jk_event_destroy";

   function jk_event_record (event : access jk_event; stream : access jk_stream) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_event_record";

   function jk_event_wait (event : access jk_event) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_event_wait";

   function jk_event_query (event : access jk_event; reached : access Extensions.bool) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_event_query";

   function jk_stream_wait_event (stream : access jk_stream; event : access jk_event) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_stream_wait_event";

   function jk_event_elapsed_ms
     (start : access jk_event;
      c_end : access jk_event;
      elapsed_ms : access double) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_event_elapsed_ms";

   function jk_vector_create_pinned
     (context : access jk_context;
      c_type : Interfaces.C.Strings.chars_ptr;
      count : size_t;
      vector : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_vector_create_pinned";

   function jk_vector_read_async
     (vector : access constant jk_vector;
      first : size_t;
      count : size_t;
      host : System.Address;
      stream : access jk_stream) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_vector_read_async";

   function jk_vector_write_async
     (vector : access jk_vector;
      first : size_t;
      count : size_t;
      host : System.Address;
      stream : access jk_stream) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_vector_write_async";

   function jk_vector_copy_async
     (from : access constant jk_vector;
      to : access jk_vector;
      stream : access jk_stream) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_vector_copy_async";

   type jk_attributes is record
      registers : aliased uint64_t;
      local_bytes : aliased uint64_t;
      static_shared_bytes : aliased uint64_t;
      max_block_size : aliased int32_t;
      block_size : aliased int32_t;
      resident_blocks : aliased int32_t;
      occupancy : aliased float;
      reserved : aliased unnamed_3;
   end record
   with Convention => C_Pass_By_Copy;

   function jk_kernel_attributes
     (kernel : access jk_kernel;
      launch : access constant jk_launch;
      args : access constant jk_arg;
      count : size_t;
      attributes : access jk_attributes) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_kernel_attributes";

   function jk_for_attributes
     (c_loop : access jk_for;
      n : int64_t;
      args : access constant jk_arg;
      count : size_t;
      attributes : access jk_attributes) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_for_attributes";

   type jk_tunable is record
      name : Interfaces.C.Strings.chars_ptr;
      values : access int64_t;
      count : aliased size_t;
      effects : aliased uint32_t;
      reserved : aliased unnamed_7;
   end record
   with Convention => C_Pass_By_Copy;

   type jk_tuning is record
      launch : aliased jk_launch;
      items : aliased jk_dim3;
      tunables : access constant jk_tunable;
      tunable_count : aliased size_t;
      reserved : aliased unnamed_3;
   end record
   with Convention => C_Pass_By_Copy;

   type unnamed_8 is array (0 .. 15) of aliased int64_t;
   type jk_choice is record
      launch : aliased jk_launch;
      values : aliased unnamed_8;
      time_ms : aliased double;
      timed : aliased int32_t;
      skipped : aliased int32_t;
      reserved : aliased unnamed_3;
   end record
   with Convention => C_Pass_By_Copy;

   function jk_kernel_tune
     (kernel : access jk_kernel;
      tuning : access constant jk_tuning;
      args : access constant jk_arg;
      count : size_t;
      choice : access jk_choice;
      tuned : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_kernel_tune";

   function jk_tuple_create
     (context : access jk_context;
      names : Interfaces.C.Strings.chars_ptr;
      args : access constant jk_arg;
      count : size_t;
      tuple : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_tuple_create";

   function jk_functor_create
     (context : access jk_context;
      result : Interfaces.C.Strings.chars_ptr;
      params : Interfaces.C.Strings.chars_ptr;
      c_body : Interfaces.C.Strings.chars_ptr;
      captures : Interfaces.C.Strings.chars_ptr;
      args : access constant jk_arg;
      count : size_t;
      functor : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_functor_create";

   procedure jk_object_destroy (object : access jk_object)
   with Import => True,
        Convention => C,
        External_Name => "jk_object_destroy";

   function jk_arg_object (value : access constant jk_object) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_object";

   type jk_operator is
     (JK_PLUS,
      JK_MINUS,
      JK_TIMES,
      JK_DIVIDE,
      JK_MODULO,
      JK_MIN,
      JK_MAX,
      JK_EQUAL,
      JK_NOT_EQUAL,
      JK_LESS,
      JK_LESS_EQUAL,
      JK_GREATER,
      JK_GREATER_EQUAL,
      JK_AND,
      JK_OR,
      JK_BIT_AND,
      JK_BIT_OR,
      JK_BIT_XOR,
      JK_IDENTITY,
      JK_NEGATE,
      JK_NOT,
      JK_BIT_NOT)
   with Convention => C;

   function jk_arg_operator (which : jk_operator) return jk_arg
   with Import => True,
        Convention => C,
        External_Name => "jk_arg_operator";

   function jk_view_strided
     (source : access constant jk_vector;
      stride : size_t;
      view : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_view_strided";

   function jk_view_reverse (source : access constant jk_vector; view : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_view_reverse";

   function jk_view_permutation
     (source : access constant jk_vector;
      indices : access constant jk_vector;
      view : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_view_permutation";

   function jk_view_constant
     (context : access jk_context;
      count : size_t;
      value : jk_arg;
      view : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_view_constant";

   function jk_view_counter
     (context : access jk_context;
      count : size_t;
      first : jk_arg;
      step : jk_arg;
      view : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_view_counter";

   function jk_view_discard
     (context : access jk_context;
      c_type : Interfaces.C.Strings.chars_ptr;
      count : size_t;
      view : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_view_discard";

   function jk_view_transform
     (source : access constant jk_vector;
      c_type : Interfaces.C.Strings.chars_ptr;
      functor : jk_arg;
      view : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_view_transform";

   function jk_view_zip
     (context : access jk_context;
      names : Interfaces.C.Strings.chars_ptr;
      vectors : access constant jk_arg;
      count : size_t;
      view : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_view_zip";

   function jk_view_custom
     (context : access jk_context;
      c_type : Interfaces.C.Strings.chars_ptr;
      size : size_t;
      read : Interfaces.C.Strings.chars_ptr;
      write : Interfaces.C.Strings.chars_ptr;
      captures : Interfaces.C.Strings.chars_ptr;
      args : access constant jk_arg;
      count : size_t;
      view : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_view_custom";

   type jk_order is
     (JK_ORDER_C,
      JK_ORDER_FORTRAN)
   with Convention => C;

   function jk_view_array
     (source : access constant jk_vector;
      rank : size_t;
      extents : access int64_t;
      strides : access int64_t;
      first : size_t;
      order : jk_order;
      view : System.Address) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_view_array";

   function jk_fill (c_out : access jk_vector; value : jk_arg) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_fill";

   function jk_copy (c_in : access constant jk_vector; c_out : access jk_vector) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_copy";

   function jk_swap (left : access jk_vector; right : access jk_vector) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_swap";

   function jk_reduce
     (c_in : access constant jk_vector;
      op : jk_arg;
      initial : jk_arg;
      result : System.Address;
      bytes : size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_reduce";

   function jk_reduce_to
     (c_in : access constant jk_vector;
      op : jk_arg;
      initial : jk_arg;
      c_out : access jk_vector) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_reduce_to";

   function jk_for_reduce
     (c_loop : access jk_for;
      c_begin : int64_t;
      c_end : int64_t;
      args : access constant jk_arg;
      count : size_t;
      op : jk_arg;
      initial : jk_arg;
      result : System.Address;
      bytes : size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_for_reduce";

   function jk_min_element
     (c_in : access constant jk_vector;
      less : jk_arg;
      index : access size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_min_element";

   function jk_max_element
     (c_in : access constant jk_vector;
      less : jk_arg;
      index : access size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_max_element";

   function jk_count
     (c_in : access constant jk_vector;
      test : jk_arg;
      count : access size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_count";

   function jk_reduce_by_key
     (keys : access constant jk_vector;
      values : access constant jk_vector;
      equal : jk_arg;
      op : jk_arg;
      out_keys : access jk_vector;
      out_values : access jk_vector;
      count : access size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_reduce_by_key";

   function jk_inclusive_scan
     (c_in : access constant jk_vector;
      op : jk_arg;
      c_out : access jk_vector) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_inclusive_scan";

   function jk_exclusive_scan
     (c_in : access constant jk_vector;
      op : jk_arg;
      initial : jk_arg;
      c_out : access jk_vector) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_exclusive_scan";

   function jk_inclusive_scan_by_key
     (keys : access constant jk_vector;
      c_in : access constant jk_vector;
      equal : jk_arg;
      op : jk_arg;
      c_out : access jk_vector) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_inclusive_scan_by_key";

   function jk_exclusive_scan_by_key
     (keys : access constant jk_vector;
      c_in : access constant jk_vector;
      equal : jk_arg;
      op : jk_arg;
      initial : jk_arg;
      c_out : access jk_vector) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_exclusive_scan_by_key";

   function jk_select
     (c_in : access constant jk_vector;
      stencil : access constant jk_vector;
      test : jk_arg;
      c_out : access jk_vector;
      count : access size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_select";

   function jk_partition
     (c_in : access constant jk_vector;
      stencil : access constant jk_vector;
      test : jk_arg;
      c_out : access jk_vector;
      count : access size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_partition";

   function jk_unique
     (c_in : access constant jk_vector;
      keys : access constant jk_vector;
      equal : jk_arg;
      c_out : access jk_vector;
      count : access size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_unique";

   function jk_find
     (c_in : access constant jk_vector;
      test : jk_arg;
      index : access size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_find";

   function jk_lower_bound
     (sorted : access constant jk_vector;
      value : jk_arg;
      less : jk_arg;
      index : access size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_lower_bound";

   function jk_upper_bound
     (sorted : access constant jk_vector;
      value : jk_arg;
      less : jk_arg;
      index : access size_t) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_upper_bound";

   function jk_lower_bounds
     (sorted : access constant jk_vector;
      values : access constant jk_vector;
      less : jk_arg;
      indices : access jk_vector) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_lower_bounds";

   function jk_upper_bounds
     (sorted : access constant jk_vector;
      values : access constant jk_vector;
      less : jk_arg;
      indices : access jk_vector) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_upper_bounds";

   function jk_merge
     (left : access constant jk_vector;
      right : access constant jk_vector;
      less : jk_arg;
      c_out : access jk_vector) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_merge";

   function jk_merge_by_key
     (left_keys : access constant jk_vector;
      left_values : access constant jk_vector;
      right_keys : access constant jk_vector;
      right_values : access constant jk_vector;
      less : jk_arg;
      out_keys : access jk_vector;
      out_values : access jk_vector) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_merge_by_key";

   function jk_sort (keys : access jk_vector; less : jk_arg) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_sort";

   function jk_sort_by_key
     (keys : access jk_vector;
      values : access jk_vector;
      less : jk_arg) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_sort_by_key";

   function jk_argsort
     (keys : access constant jk_vector;
      less : jk_arg;
      indices : access jk_vector) return jk_status
   with Import => True,
        Convention => C,
        External_Name => "jk_argsort";

end jitkiln_h;

pragma Style_Checks (On);
pragma Warnings (On, "-gnatwu");
