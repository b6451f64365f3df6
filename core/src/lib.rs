//! A software 3D rasterizer that needs neither `std` nor an allocator.

#![no_std]
