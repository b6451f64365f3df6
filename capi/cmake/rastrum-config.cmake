# Defines rastrum::rastrum, the shared library, and rastrum::static, each if it is installed.

get_filename_component(rastrum_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

function(rastrum_import target kind file)
    set(folders "lib/${CMAKE_LIBRARY_ARCHITECTURE}" lib64 lib)
    find_library(rastrum_${kind}_LIBRARY ${file} PATHS "${rastrum_PREFIX}" PATH_SUFFIXES ${folders} NO_DEFAULT_PATH)
    if(rastrum_${kind}_LIBRARY AND NOT TARGET ${target})
        add_library(${target} INTERFACE IMPORTED)
        target_include_directories(${target} INTERFACE "${rastrum_PREFIX}/include")
        target_link_libraries(${target} INTERFACE ${ARGN} "${rastrum_${kind}_LIBRARY}")
    endif()
endfunction()

if(WIN32)
    rastrum_import(rastrum::rastrum SHARED rastrum.dll)
    rastrum_import(rastrum::static STATIC rastrum)
else()
    rastrum_import(rastrum::rastrum SHARED librastrum${CMAKE_SHARED_LIBRARY_SUFFIX})
    # Rust's archives have a sqrt, an fmod and more of their own. With libm first, the program keeps C's.
    rastrum_import(rastrum::static STATIC librastrum.a m)
endif()

if(NOT TARGET rastrum::rastrum AND NOT TARGET rastrum::static)
    set(rastrum_FOUND FALSE)
    set(rastrum_NOT_FOUND_MESSAGE "There is no library of rastrum in ${rastrum_PREFIX}.")
endif()
