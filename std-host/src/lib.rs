//! A software 3D rasterizer, with model and image files and threads.
