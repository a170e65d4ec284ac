# The table of mistakes in docs/sync-test.md. Each row is planted in games of main.cpp, built with and without optimisation.
if(NOT TARGET reprise::harness OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR CMAKE_CROSSCOMPILING)
  return()
endif()

reprise_require(Threads::Threads)
foreach(level O0 O2)
  reprise_add_program(planted_${level} SOURCES main.cpp LINKS reprise::harness Threads::Threads)
  target_compile_options(planted_${level} PRIVATE -${level} -w)
endforeach()

function(expect_report game level status report)
  add_test(NAME planted.${game}.${level}
           COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:planted_${level}> -DGAME=${game} -DSTATUS=${status}
                   "-DREPORT=${report}" -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/${game}.${level} "-DARGS=${ARGN}"
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/run.cmake)
endfunction()

# How the report of each check goes on, after the place.
set(sign_of_rewinding " against .*never rewound")
set(sign_of_overlapping "${sign_of_rewinding}")
set(sign_of_reloading " against .*saved and loaded")
set(sign_of_a_fresh_process "fresh process")
set(sign_of_watching_calls ": the (C library|time)")
set(sign_of_searching_members ": it .*give the member an initialiser")
set(sign_of_counting_faults "overflowed")

set(table "| mistake | found by |\n|---|---|\n")

# As in reprise_fill_locals. The rows that are marked FILLED are tested only where this holds.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND CMAKE_SIZEOF_VOID_P EQUAL 8
   OR CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 14.2)
  set(fills ON)
endif()

# found(MISTAKE CHECK [FILLED] [UNOPTIMISED] GAME PLACE [GAME PLACE...]), where PLACE is a regular expression.
function(found mistake check)
  cmake_parse_arguments(PARSE_ARGV 2 arg "FILLED;UNOPTIMISED" "" "")
  string(MAKE_C_IDENTIFIER "sign_of_${check}" sign)
  string(TOLOWER ${sign} sign)
  set(games ${arg_UNPARSED_ARGUMENTS})
  while(games AND (fills OR NOT arg_FILLED))
    list(POP_FRONT games game place)
    expect_report(${game} O0 1 "${place}.*${${sign}}")
    if(NOT arg_UNOPTIMISED)
      expect_report(${game} O2 1 "${place}.*${${sign}}")
    endif()
  endwhile()
  if(arg_FILLED)
    string(APPEND check ", with filling")
  endif()
  if(arg_UNOPTIMISED)
    string(APPEND check ", if unoptimised")
  endif()
  set(table "${table}| ${mistake} | ${check} |\n" PARENT_SCOPE)
endfunction()

# missed(MISTAKE GAME [FILLED]). Without filling, what such a game finds on the stack may give it away by chance.
function(missed mistake game)
  if(fills OR NOT ARGN STREQUAL FILLED)
    foreach(level O0 O2)
      expect_report(${game} ${level} 0 "sync test passed")
    endforeach()
  endif()
  set(table "${table}| ${mistake} | **Nothing** |\n" PARENT_SCOPE)
endfunction()

found("A static or a global that play changes" Rewinding static_counter "tick 0, system Play, Score.points: 1")
found("A static or a global that `initialize` sets" "A fresh process"
      static_from_set_up "tick 1, Score.points: 1 against 0" static_that_crashes "tick 1, .process.:")
found("A value that each process draws once, as from `std::random_device`" "A fresh process"
      static_seed "set-up, entity 0v1, Combo.hits")
found("A static that caches a value from early in the match" "A fresh process"
      static_cache "tick 60, Score.points: 10 against 35")
missed("A static that is first set in the second half of the match" static_set_late)
missed("A static that caches what differs only in the next match" static_from_last_match)
found("Reading a precise clock" Rewinding fine_clock "tick 0, system Play, Score.points")
found("Calling `time`" "Watching calls" time "tick 0, system Play, .call..time")
missed("Reading the hour or the date from another clock" coarse_clock)
found("An address as a value or a key" Rewinding address_key "tick 0, system Play, Score.points")
missed("Sorting by addresses that have the same order in every world" address_order)
missed("Iterating an unordered container" unordered)
missed("`std::sort` on items that tie" sort_ties)
found("Calling `rand`" "Watching calls" rand "tick 0, system Play, .call..rand")
missed("`std::uniform_int_distribution`, with an engine seeded from the world" distribution)
missed("Two random draws in one expression" two_draws)
missed("An effect outside the world, such as a sound" side_effect)
found("Writing through a pointer that was kept from an earlier tick" Rewinding
      kept_pointer "tick [0-9]+, .*Score.points")
found("Writing through a `const_cast`" Rewinding const_cast "tick 63, Rules.limit")
found("A stored form that loses data" Reloading lossy_save "tick 63, Score.lossy")
found("A static that overlapping systems share, once their order differs" Overlapping
      race "tick 0, system systems that overlap, Take.taken")
missed("A static that passes data between systems that do not overlap" hidden_sharing)
missed("A `long` or a `size_t` in the state" long)
missed("Overflowing a signed integer" signed_overflow)
found("Overflowing a `Fixed` product" "Counting faults" fixed_overflow "tick 22, .*Play")
missed("Computing in `long double`" long_double)
found("Calling `sin`, `pow` or the like" "Watching calls" sine "tick 0, system Play, .call..sin"
      sine_and_cosine "tick 0, system Play, .call..(sin|cos)" float_power "tick 0, system Play, .call..powf")
missed("Such a call before the match, as for a table" sine_table)
missed("Such a call on a thread that the system itself starts" sine_on_own_thread)
found("An uninitialised `bool`, enumeration, float, or integer of 32 bits or more, in a variable that goes to `create` or `add`"
      "Searching members" unset_int "tick 5, system Play, .*Combo.hits" unset_added "tick 0, system Play, .*Combo.hits")
found("Such a member that reaches the world in another way" "Searching members" FILLED
      unset_bool Bare.airborne unset_enum Bare.stance
      unset_float Bare.speed unset_element "Bare.splits.1." unset_in_list "tick 0, system Play, Score.combos.1..hits")
found("Such a member that is set on some paths only" "Searching members" FILLED UNOPTIMISED
      unset_on_one_path "tick 2, system Play, entity 4v1, Combo.hits")
found("Such a member that the constructor of a temporary skips" "Searching members" FILLED UNOPTIMISED
      unset_by_constructor "tick 0, system Play, entity 2v1, Built.slots")
missed("An uninitialised integer of 8 or 16 bits" unset_byte FILLED)
missed("A value computed from an uninitialised one" unset_operand FILLED)

file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/table.md "${table}")
add_test(NAME planted.manual_has_this_table
         COMMAND ${CMAKE_COMMAND} -DMANUAL=${PROJECT_SOURCE_DIR}/docs/sync-test.md
                 -DTABLE=${CMAKE_CURRENT_BINARY_DIR}/table.md -P ${CMAKE_CURRENT_SOURCE_DIR}/check_manual.cmake)

# Its members have no initialisers, and its play depends on all of its command line, which a fresh process must get too.
foreach(level O0 O2)
  expect_report(sound ${level} 0 "\"ok\": true.*\"fresh_process\": true" --bonus 3 --content "a folder" --threads 2 --json)
endforeach()

# What a sound game's `main` may do first.
set(passes_in_full "\"ok\": true.*\"fresh_process\": true, \"calls_watched\": true")
expect_report(changes_folder O0 0 "${passes_in_full}" --json)
expect_report(adds_arguments O0 0 "${passes_in_full}" --json)
expect_report(single_instance O0 2 "did not get as far .* status 3.already running.*--no-fresh-process")
expect_report(single_instance O2 0 "sync test passed.*no fresh process" --no-fresh-process)
# CMake gives words, not a number, for an end by a signal.
expect_report(interrupted O0 "[A-Z].*" "^$")

# A save from before the first tick, made by a version with another set-up.
add_test(NAME planted.save_at_start COMMAND planted_O0 sound play --ticks 0 --save start.save)
expect_report(other_set_up O0 0 "${passes_in_full}" --load start.save --json)
set_tests_properties(planted.save_at_start PROPERTIES FIXTURES_SETUP planted_save)
set_tests_properties(planted.other_set_up.O0 PROPERTIES FIXTURES_REQUIRED planted_save)

if(TARGET reprise::capi)
  reprise_add_program(planted_in_c SOURCES sine.c LINKS reprise::capi m)
  add_test(NAME planted.sine.c COMMAND planted_in_c)
  set_tests_properties(planted.sine.c PROPERTIES PASS_REGULAR_EXPRESSION "tick 3, system Swell, .call..sin: ")
endif()
