# Lets the sync test see a game's calls of the C library; wrappers.cpp explains how.
reprise_add_module(c_library_watch SOURCES wrappers.cpp USES ecs)
# Link-time optimisation would drop the wrappers before the linker turns calls to them.
target_compile_options(reprise_c_library_watch PRIVATE -fno-lto)

set(functions sin cos tan sincos asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 expm1 log log2 log10
              log1p pow cbrt hypot erf erfc tgamma lgamma)
set(others rand)
if(NOT MINGW)
  list(APPEND functions exp10)
  list(APPEND others time)
endif()
list(TRANSFORM functions REPLACE ".+" "\\0;\\0f;\\0l")
list(APPEND functions ${others})
list(JOIN functions ",--wrap=" wraps)
# An archive that comes later on the command line may be the only caller, so the wrappers are always taken.
set(options "LINKER:--undefined=__wrap_sin,--wrap=${wraps}")
set(wanted "$<NOT:$<BOOL:$<GENEX_EVAL:$<TARGET_PROPERTY:REPRISE_NO_WRAP>>>>")
target_link_options(reprise_c_library_watch INTERFACE "$<${wanted}:${options}>")
