KERNEL(textures)
{
    hipTextureObject_t image = *(hipTextureObject_t *)l;
    keep(out, tex1Dfetch<float>(image, *i), tex2D<float4>(image, f[0], f[1]),
         tex3D<int>(image, f[0], f[1], f[2]));
    surf2Dwrite(*f, *(hipSurfaceObject_t *)l, i[0], i[1]);
}
