// The structures of reprise/capi.h, under their own names. A test compares them with the headers.
using System;

#pragma warning disable 649 // Some are written only by the library.

namespace Reprise.Interop
{
    internal struct reprise_field
    {
        public IntPtr name;
        public uint type;
        public uint offset;
    }

    internal unsafe struct reprise_struct_desc
    {
        public uint struct_size;
        public uint size;
        public IntPtr name;
        public reprise_field* fields;
        public uint field_count;
        public void* defaults;
    }

    internal struct reprise_enumerator
    {
        public IntPtr name;
        public long value;
    }

    internal unsafe struct reprise_call
    {
        public uint struct_size;
        public int tick;
        public int clock;
        public int player;
        public Entity entity;
        public Entity actor;
        public void* data;
        public ulong message_type;
        public void* message;
        public void* held;
        public void* held_before;
        public reprise_value* arguments;
        public reprise_value* result;
        public IntPtr input;
        public int ticks_ahead;
    }

    internal struct reprise_callback
    {
        public IntPtr function;
        public IntPtr user;
    }

    internal struct reprise_handler
    {
        public uint message;
        public reprise_callback callback;
    }

    internal struct reprise_term
    {
        public uint kind;
        public uint type;
    }

    internal unsafe struct reprise_access
    {
        public uint kind;
        public uint type;
        public IntPtr name;
        public reprise_term* terms;
        public uint term_count;
        public IntPtr kind_name;
    }

    internal unsafe struct reprise_system_desc
    {
        public uint struct_size;
        public IntPtr name;
        public reprise_access* access;
        public uint access_count;
        public reprise_callback initialize;
        public reprise_callback run;
        public reprise_callback dispose;
        public reprise_handler* reactions;
        public uint reaction_count;
    }

    internal unsafe struct reprise_part
    {
        public uint type;
        public uint size;
        public void* value;
    }

    internal unsafe struct reprise_span
    {
        public uint cursor;
        public uint count;
        public Entity* entities;
        public fixed ulong columns[Native.MaxTerms];
    }

    internal unsafe struct reprise_world_options
    {
        public uint struct_size;
        public int players;
        public ulong seed;
        public int history;
        public uint setup_type;
        public void* setup;
        public uint setup_size;
    }

    internal struct reprise_world_info
    {
        public uint struct_size;
        public int players;
        public ulong seed;
        public int tick;
        public int oldest_tick;
        public ulong lost_cues;
    }

    internal unsafe struct reprise_cue_event
    {
        public CueKey key;
        public uint state;
        public uint size;
        public void* cue;
    }

    internal struct reprise_fault
    {
        public int tick;
        public IntPtr system;
        public IntPtr message;
    }

    internal struct reprise_executor_desc
    {
        public uint struct_size;
        public uint least_work;
        public IntPtr run;
        public IntPtr user;
    }

    internal unsafe struct reprise_actors_desc
    {
        public uint struct_size;
        public IntPtr name;
        public reprise_access* access;
        public uint access_count;
        public uint* commands;
        public uint command_count;
        public uint* informs;
        public uint inform_count;
        public uint* events;
        public uint event_count;
    }

    internal struct reprise_rule
    {
        public uint message;
        public uint step;
        public IntPtr target;
        public reprise_callback guard;
    }

    internal unsafe struct reprise_state_desc
    {
        public uint struct_size;
        public IntPtr name;
        public IntPtr parent;
        public uint initial;
        public int timeout;
        public uint data_type;
        public uint data_size;
        public void* data;
        public reprise_callback enter;
        public reprise_callback exit;
        public reprise_callback update;
        public reprise_callback suspend;
        public reprise_callback resume;
        public reprise_handler* handlers;
        public uint handler_count;
        public reprise_rule* rules;
        public uint rule_count;
    }

    internal struct reprise_transition
    {
        public IntPtr from;
        public IntPtr to;
        public reprise_callback callback;
    }

    internal unsafe struct reprise_instructions_desc
    {
        public uint struct_size;
        public IntPtr name;
        public IntPtr kind_name;
        public reprise_state_desc* states;
        public uint state_count;
        public reprise_transition* transitions;
        public uint transition_count;
        public reprise_callback default_action;
        public reprise_callback default_transition;
    }

    internal unsafe struct reprise_controllers_desc
    {
        public uint struct_size;
        public uint component;
        public reprise_access* access;
        public uint access_count;
        public uint decides_while_frozen;
        public reprise_callback decide;
        public reprise_callback possessed;
        public reprise_callback released;
    }

    internal unsafe struct reprise_player_controllers_desc
    {
        public uint struct_size;
        public uint held;
        public reprise_access* access;
        public uint access_count;
        public reprise_callback steer;
    }

    internal struct reprise_send_options
    {
        public uint struct_size;
        public int delay;
        public int expiry;
        public int priority;
        public uint interrupt;
        public uint replace;
    }

    internal struct reprise_value
    {
        public uint kind;
        public uint text_size;
        public Vec3 @as; // The largest member of a union.
    }

    internal struct reprise_property
    {
        public IntPtr name;
        public IntPtr help;
    }

    internal unsafe struct reprise_node_desc
    {
        public uint struct_size;
        public uint type;
        public IntPtr name;
        public IntPtr help;
        public reprise_property* properties;
        public uint property_count;
        public IntPtr* outputs;
        public uint output_count;
        public reprise_access* access;
        public uint access_count;
        public reprise_callback act;
        public reprise_callback begin;
        public reprise_callback update;
        public reprise_callback end;
    }

    internal unsafe struct reprise_function_desc
    {
        public uint struct_size;
        public uint result;
        public IntPtr name;
        public IntPtr help;
        public uint* parameters;
        public uint parameter_count;
        public reprise_access* access;
        public uint access_count;
        public reprise_callback call;
    }

    internal unsafe struct reprise_library_desc
    {
        public uint struct_size;
        public uint* components;
        public uint component_count;
        public uint* messages;
        public uint message_count;
        public uint* cues;
        public uint cue_count;
        public reprise_node_desc* nodes;
        public uint node_count;
        public reprise_function_desc* functions;
        public uint function_count;
    }

    internal unsafe struct reprise_file
    {
        public IntPtr name;
        public void* bytes;
        public uint size;
    }

    internal unsafe struct reprise_sources
    {
        public uint struct_size;
        public IntPtr folder;
        public reprise_file* files;
        public uint file_count;
    }

    internal struct reprise_load_options
    {
        public uint struct_size;
        public int history;
        public uint accept_other_content;
        public uint live_edit;
    }

    internal struct reprise_record_options
    {
        public uint struct_size;
        public int digest_every;
        public int keyframe_every;
    }

    internal struct reprise_conditions
    {
        public uint struct_size;
        public long latency;
        public long jitter;
        public double loss;
        public double duplication;
        public double reordering;
    }

    internal unsafe struct reprise_session_options
    {
        public uint struct_size;
        public int local_players;
        public IntPtr key;
        public int delay;
        public int window;
        public int history;
        public int players;
        public int max_spectators;
        public int tick_rate;
        public uint recover;
        public uint max_state_bytes;
        public long timeout;
        public long patience;
        public IntPtr dump_folder;
        public void* ticket;
        public uint ticket_size;
        public reprise_callback read_input;
        public reprise_callback predict;
        public reprise_callback confirmed;
        public reprise_callback finished;
    }

    internal unsafe struct reprise_match_options
    {
        public uint struct_size;
        public int ticks;
        public ulong seed;
        public uint setup_type;
        public uint setup_size;
        public void* setup;
    }

    internal struct reprise_session_info
    {
        public uint struct_size;
        public uint phase;
        public uint ending;
        public int players;
        public uint local_mask;
        public uint present_mask;
        public int confirmed_tick;
        public int match_ticks;
        public double tick_fraction;
        public long ping;
        public double loss;
        public double ticks_ahead;
        public int rollback_depth;
        public int deepest_rollback;
        public ulong rollbacks;
        public ulong stalled_ticks;
        public ulong comparisons;
        public ulong sent_packets;
        public ulong sent_bytes;
        public ulong repeated_packets;
        public ulong rejected;
    }

    internal struct reprise_session_event
    {
        public uint kind;
        public int player;
        public IntPtr text;
        public uint text_size;
    }

    internal unsafe struct reprise_packet
    {
        public ulong peer;
        public void* bytes;
        public uint size;
        public uint reserved;
    }
}
