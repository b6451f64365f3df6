cmake_minimum_required(VERSION 3.16)
project(user C)

find_package(rastrum 0.1 REQUIRED)

add_executable(shared main.c)
target_link_libraries(shared rastrum::rastrum m)

add_executable(static main.c)
target_link_libraries(static rastrum::static m)
