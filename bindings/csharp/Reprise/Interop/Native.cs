using System;
using System.Runtime.InteropServices;

namespace Reprise.Interop
{
    /// <summary>
    /// The functions of reprise/capi.h, under their own names. A test compares them with the headers.
    /// </summary>
    internal static unsafe class Native
    {
        internal const int MaxTerms = 16;

        private const string Name = "reprise_c";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;
        private const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        // base.h
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_check_version(uint major, uint minor);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr reprise_release_name();
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr reprise_error_message();
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_fail([MarshalAs(Utf8)] string message);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_destroy(IntPtr handle);

        // types.h
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_type_struct(reprise_struct_desc* desc, out uint type);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_type_enum([MarshalAs(Utf8)] string name, uint integer,
            reprise_enumerator* values, uint count, out uint type);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_type_dropped(uint type, [MarshalAs(Utf8)] string name, out uint result);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_type_ranged(int least, int most, out uint type);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_type_array(uint element, uint length, out uint type);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_type_added(uint component, out uint type);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_type_removed(uint component, out uint type);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr reprise_type_name(uint type);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern ulong reprise_type_id(uint type);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_type_text(uint type, void* value, uint size, out IntPtr text);

        // math.h
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_multiply(long a, long b);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_divide(long a, long b);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_ceil(long x);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_round(long x);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_lerp(long from, long to, long t);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_vec3_distance(Vec3* a, Vec3* b);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_vec2_dot(Vec2* a, Vec2* b);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_vec2_cross(Vec2* a, Vec2* b);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void reprise_vec3_move_toward(Vec3* v, Vec3* to, long step, out Vec3 result);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_sqrt(long x);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_sin(long angle);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_cos(long angle);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_tan(long angle);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_asin(long x);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_acos(long x);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_atan2(long y, long x);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_atan(long x);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_exp(long x);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_exp2(long x);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_log(long x);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_log2(long x);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_log10(long x);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_pow(long x, long exponent);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_fixed_from_double(double value);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_fixed_parse([MarshalAs(Utf8)] string text, out long value);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_fixed_text(long x, out IntPtr text);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_vec2_length(Vec2* v);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_vec3_length(Vec3* v);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void reprise_vec2_normalize(Vec2* v, out Vec2 result);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void reprise_vec3_normalize(Vec3* v, out Vec3 result);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void reprise_vec2_clamp_length(Vec2* v, long limit, out Vec2 result);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void reprise_vec3_clamp_length(Vec3* v, long limit, out Vec3 result);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void reprise_vec2_rotate(Vec2* v, long turn, out Vec2 result);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void reprise_vec3_rotate(Vec3* v, Vec3* axis, long turn, out Vec3 result);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void reprise_random_seed(ref RandomGenerator random, ulong seed, ulong stream);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern ulong reprise_random_next(ref RandomGenerator random);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_random_between(ref RandomGenerator random, long low, long high);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern long reprise_random_unit(ref RandomGenerator random);

        // game.h
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_create([MarshalAs(Utf8)] string name, out IntPtr game);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_on_release(Handle game, IntPtr release, IntPtr user);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_add_system(Handle game, reprise_system_desc* desc);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_declare(Handle game, uint component);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_renamed(Handle game, [MarshalAs(Utf8)] string from,
            [MarshalAs(Utf8)] string to);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_dropped(Handle game, [MarshalAs(Utf8)] string name);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_add_content(Handle game, [MarshalAs(Utf8)] string name, uint type,
            void* value, uint size);

        // context.h
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_group_next(IntPtr context, uint access, ref reprise_span span);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_group_find(IntPtr context, uint access, Entity entity,
            ref reprise_span span);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_query_next(IntPtr context, reprise_term* terms, uint term_count,
            ref reprise_span span);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_component_read(IntPtr context, Entity entity, uint type, IntPtr* value);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_component_write(IntPtr context, Entity entity, uint type, out IntPtr value);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_resource_read(IntPtr context, uint type, out IntPtr value);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_resource_write(IntPtr context, uint type, out IntPtr value);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_local_read(IntPtr context, uint access, out IntPtr value);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_local_write(IntPtr context, uint access, out IntPtr value);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_local_find(IntPtr context, [MarshalAs(Utf8)] string name, uint type,
            out IntPtr value);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_setup_read(IntPtr context, uint type, out IntPtr value);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_content_find(IntPtr context, ulong id, uint type, out IntPtr value,
            out uint size);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_entity_alive(IntPtr context, Entity entity);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_entity_count(IntPtr context, out uint count);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_entity_parent(IntPtr context, Entity entity, out Entity parent);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_entity_next_child(IntPtr context, Entity parent, ref Entity child);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_entity_clock(IntPtr context, Entity entity, out int clock);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_entity_frozen(IntPtr context, Entity entity);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_entity_disabled(IntPtr context, Entity entity, uint type);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_entity_create(IntPtr context, reprise_part* parts, uint part_count,
            out Entity entity);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_entity_destroy(IntPtr context, Entity entity);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_entity_add(IntPtr context, Entity entity, uint type, void* value, uint size);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_entity_remove(IntPtr context, Entity entity, uint type);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_entity_enable(IntPtr context, Entity entity, uint type);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_entity_disable(IntPtr context, Entity entity, uint type);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_entity_set_parent(IntPtr context, Entity child, Entity parent);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_entity_freeze(IntPtr context, Entity entity, int ticks);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_entity_thaw(IntPtr context, Entity entity);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_message_emit(IntPtr context, uint type, void* message, uint size);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_message_pop(IntPtr context, uint access, void* message, uint size);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_player_count(IntPtr context, out int count);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_player_connected(IntPtr context, int player);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_player_held(IntPtr context, int player, uint type, out IntPtr held);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_player_next_event(IntPtr context, uint type, ref uint cursor,
            out int player, out IntPtr value);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_cue_emit(IntPtr context, uint type, void* cue, uint size, ulong key);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_view_show(IntPtr context, Entity entity, uint kind, ulong key);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_fault_report(IntPtr context, [MarshalAs(Utf8)] string message);

        // world.h
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_create(Handle game, reprise_world_options* options, out IntPtr world);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_clone(Handle world, int history, out IntPtr clone);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_restore(Handle world, Handle other);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_step(Handle world, Handle input);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_rewind(Handle world, int tick);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_confirm(Handle world, int tick);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_dispose(Handle world);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_get_info(Handle world, ref reprise_world_info info);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_context(Handle world, out IntPtr context);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_checksum(Handle world, out ulong checksum);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_digest(Handle world, out ulong digest);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_difference(Handle left, Handle right, out IntPtr text);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_input_create(Handle world, out IntPtr input);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_input_set_held(Handle input, int player, uint type, void* held, uint size);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_input_held(Handle input, int player, uint type, out IntPtr held);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_input_set_connected(Handle input, int player, uint connected);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_input_connected(Handle input, int player);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_input_add_event(Handle input, int player, uint type, void* value, uint size);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_input_next_event(Handle input, uint type, ref uint cursor, out int player,
            out IntPtr value);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_input_clear_events(Handle input);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_poll_cues(Handle world, out IntPtr events, out uint count);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_poll_views(Handle world, out IntPtr events, out uint count);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_faults(Handle world, out IntPtr faults, out uint count);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_notices(Handle world, out IntPtr notices, out uint count);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_fault_count(Handle world, out ulong count);

        // threads.h
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_begin_schedule(Handle game, uint order);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_end_schedule(Handle game);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_set_executor(Handle game, reprise_executor_desc* desc);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_plan(Handle world, out IntPtr text);

        // commands.h
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern Pad reprise_pad_from_analog(int x, int y, uint dead_zone);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_add_commands(Handle game, [MarshalAs(Utf8)] string name, void* text,
            uint size, out IntPtr warnings);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_reader_update(IntPtr context, Entity entity, ulong list, Pad pad,
            uint flags);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_reader_take(IntPtr context, Entity entity, ulong list, ulong* allowed,
            uint allowed_count, out ulong command);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_reader_best(IntPtr context, Entity entity, ulong list, ulong* allowed,
            uint allowed_count, out ulong command);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_reader_fired(IntPtr context, Entity entity, ulong list, ulong command);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_reader_take_press(IntPtr context, Entity entity, Pad keys, uint ticks);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_reader_clear(IntPtr context, Entity entity);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_reader_frame(IntPtr context, Entity entity, uint ticks_ago,
            out PadFrame frame);

        // actors.h
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_add_actors(Handle game, reprise_actors_desc* desc);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_add_instructions(Handle game, reprise_instructions_desc* desc);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_add_controllers(Handle game, reprise_controllers_desc* desc);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_add_player_controllers(Handle game,
            reprise_player_controllers_desc* desc);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_actor_send(IntPtr context, Entity actor, uint type, void* command,
            uint size, reprise_send_options* options);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_actor_flush(IntPtr context, Entity actor);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_actor_inform(IntPtr context, uint type, void* inform, uint size);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_actor_next_large_inform(IntPtr context, Entity actor, uint type, ref uint cursor,
            out Payload inform);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_machine_state(IntPtr context, Entity entity, out IntPtr state);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_machine_in(IntPtr context, Entity entity, [MarshalAs(Utf8)] string state);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_machine_data(IntPtr context, Entity entity, uint type, out IntPtr data);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_machine_transit(IntPtr context, [MarshalAs(Utf8)] string state);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_machine_push(IntPtr context, [MarshalAs(Utf8)] string state);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_machine_pop(IntPtr context);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_machine_use(IntPtr context, ulong instructions);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_machine_set_timeout(IntPtr context, int ticks);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_machine_elapsed(IntPtr context, out int ticks);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_machine_change(IntPtr context, out IntPtr from, out IntPtr to);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_machine_deliver(IntPtr context, uint access, Entity entity, uint type,
            void* value, uint size);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_possession_attach(IntPtr context, Entity controller, Entity actor);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_possession_push(IntPtr context, Entity controller, Entity actor);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_possession_detach(IntPtr context, Entity controller);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_possession_swap(IntPtr context, Entity first, Entity second);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_possession_controller_of(IntPtr context, Entity actor,
            out Entity controller);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_possession_actor_of(IntPtr context, Entity controller, out Entity actor);

        // graphs.h
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_add_library(Handle game, reprise_library_desc* desc);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_add_graph(Handle game, reprise_sources* sources,
            [MarshalAs(Utf8)] string name);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_add_template(Handle game, reprise_sources* sources,
            [MarshalAs(Utf8)] string name);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_add_graph_system(Handle game);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_catalogue(Handle game, out IntPtr text);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_graph_find(IntPtr context, Entity entity, ulong graph,
            out GraphInstance instance);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_graph_running(IntPtr context, GraphInstance* instance);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_graph_active(IntPtr context, GraphInstance* instance, out IntPtr ids);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_graph_get(IntPtr context, GraphInstance* instance,
            [MarshalAs(Utf8)] string variable, out reprise_value value);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_graph_start(IntPtr context, Entity entity, ulong graph,
            out GraphInstance instance);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_graph_stop(IntPtr context, GraphInstance* instance);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_graph_stop_all(IntPtr context, Entity entity);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_graph_pulse(IntPtr context, GraphInstance* instance,
            [MarshalAs(Utf8)] string entry);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_graph_set(IntPtr context, GraphInstance* instance,
            [MarshalAs(Utf8)] string variable, reprise_value* value);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_graph_spawn(IntPtr context, ulong from, ulong key, out Entity entity);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_node_pulse(IntPtr context, [MarshalAs(Utf8)] string output);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_node_finish(IntPtr context);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_node_abort(IntPtr context);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_node_sleep(IntPtr context, int ticks);

        // files.h
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_game_set_check(Handle game, reprise_callback* check);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_save(Handle world, out IntPtr bytes, out ulong size);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_world_load(Handle game, void* bytes, ulong size,
            reprise_load_options* options, out IntPtr world, out IntPtr warnings);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_recorder_create(Handle world, [MarshalAs(Utf8)] string path,
            reprise_record_options* options, out IntPtr recorder);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_recorder_record(Handle recorder, Handle input, Handle world);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_recorder_finish(Handle recorder, Handle world);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_replay_open(Handle game, void* bytes, ulong size,
            reprise_load_options* options, out IntPtr replay, out IntPtr warnings);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_replay_world(Handle replay, out IntPtr world);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_replay_range(Handle replay, out int first, out int last);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_replay_step(Handle replay);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_replay_input(Handle replay, Handle input);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_replay_seek(Handle replay, int tick);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_replay_verify(Handle replay);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_sync_test_create(Handle game, reprise_world_options* options, int depth,
            out IntPtr test);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_sync_test_world(Handle test, out IntPtr world);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_sync_test_step(Handle test, Handle input);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_sync_test_compare_fully(Handle test);

        // netplay.h
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_udp_listen([MarshalAs(Utf8)] string bind, ushort port,
            out IntPtr transport, out ushort bound_port);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_udp_open([MarshalAs(Utf8)] string bind, out IntPtr transport);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_udp_resolve([MarshalAs(Utf8)] string host_and_port, out ulong address);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_network_create(reprise_conditions* conditions, ulong seed,
            out IntPtr network);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_network_transport(Handle network, ulong address, out IntPtr transport);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_network_set_conditions(Handle network, reprise_conditions* conditions);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_network_set_cut(Handle network, ulong from, ulong to, uint cut);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_network_advance(Handle network, long span, out long now);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_session_defaults(ref reprise_session_options options);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_session_host(Handle game, reprise_session_options* options,
            out IntPtr session);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_session_join(Handle game, reprise_session_options* options, ulong address,
            out IntPtr session);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_session_update(Handle session, Handle transport, long now);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_session_receive(Handle session, reprise_packet* packet, long now);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_session_outgoing(Handle session, out IntPtr packets, out uint count);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_session_events(Handle session, out IntPtr events, out uint count);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_session_start(Handle session, reprise_match_options* match);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_session_stop(Handle session);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_session_send(Handle session, int player, void* bytes, uint size);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_session_record(Handle session, [MarshalAs(Utf8)] string path);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_session_leave(Handle session);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_session_get_info(Handle session, ref reprise_session_info info);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_session_fault_count(Handle session, out ulong count);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_session_world(Handle session, out IntPtr world);
        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int reprise_session_ticket(Handle session, out IntPtr bytes, out uint size);
    }
}
